package inline

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookhost/hookhost/sdk"
)

var actionNames = map[Action]string{
	Shell: "shell", Exec: "exec", Chdir: "chdir", Read: "read", Load: "load", Write: "write", Append: "append",
	Remove: "remove", RemoveTree: "remove-tree", Copy: "copy", Move: "move", Fetch: "fetch", Evaluate: "eval",
}

// spell writes effects as "exec git|push in sub; write a", with "?" for unknown text.
func spell(effects []Effect) string {
	var lines []string
	for _, effect := range effects {
		line := actionNames[effect.Action] + " " + strings.Join(effect.Args, "|")
		if effect.Dir != "" {
			line += " in " + effect.Dir
		}
		for _, file := range effect.Sends.Files {
			line += " with " + file
		}
		if effect.Sends.Environment {
			line += " with the environment"
		}
		lines = append(lines, line)
	}
	return strings.ReplaceAll(strings.Join(lines, "; "), sdk.Unknown, "?")
}

type scanCase struct{ code, want string }

func checkScans(t *testing.T, language Language, cases []scanCase) {
	t.Helper()
	for _, c := range cases {
		if got := spell(Scan(language, c.code)); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.code, got, c.want)
		}
	}
}

func TestPython(t *testing.T) {
	checkScans(t, Python, []scanCase{
		// Programs.
		{`os.system("git push")`, "shell git push"},
		{`subprocess.run(["git", "push"], cwd="sub", check=True)`, "exec git|push in sub"},
		{`subprocess.run("git push", shell=True)`, "shell git push"},
		{`subprocess.run(["git push"], shell=True)`, "shell git push"},
		{`subprocess.run(["ls"], shell=False)`, "exec ls"},
		{`subprocess.run(args=["git", "push"])`, "exec git|push"},
		{`os.execvp("git", ["git", "push"])`, "exec git|push"},
		{"subprocess.run([\n  'git',  # which\n  'push',\n])", "exec git|push"},

		// How a function is named.
		{`import subprocess as sp; sp.call(["ls"])`, "exec ls"},
		{`from os import system as run_it; run_it("ls")`, "shell ls"},
		{`from shutil import rmtree; rmtree("build")`, "remove-tree build"},
		{`rmtree("build")`, ""},
		{`import os; names.remove("a")`, ""},
		{`webbrowser.open("a")`, ""},

		// Files.
		{`open("a")`, "load a"},
		{`print(open("a").read())`, "read a"},
		{`p = open("a")`, "load a"},
		{`open("a", "w"); open("b", "r+"); open("c", mode="ab")`, "write a; write b; append c"},
		{`os.chdir("sub"); os.remove("a")`, "chdir sub; remove a"},
		{`shutil.copy("a", "b"); os.rename("c", "d")`, "copy a|b; move c|d"},
		{`Path("a").write_text("x")`, "write a"},
		{`(Path.home() / ".ssh" / "id").read_text()`, "load ~/.ssh/id"},
		{`f = Path("a", "b"); f.resolve().unlink()`, "remove a/b"},
		{`Path("a").open("w")`, "write a"},
		{`other.write_text("x")`, ""},
		{`requests.get("https://example.com")`, "fetch https://example.com"},

		// Through the code's own functions, loops and lists.
		{"def sh(c):\n  os.system(c)\nsh('ls')\nsh('pwd')", "shell ls; shell pwd; shell ?"},
		{"for c in (['a'], ['b']):\n  subprocess.run(c)", "exec a; exec b; shell ?"},
		{`c = ["git"]; c.append("push"); c += ["-f"]; c.extend(["a", "b"]); subprocess.run(c)`, "exec git|push|-f|a|b"},
		{`subprocess.run((shutil.which("git"),) + ("push",))`, "exec git|push"},

		// What a request sends.
		{`requests.post("h", files={"f": open("a", "rb")})`, "fetch h with a; load a"},
		{`text = Path("a").read_text(); requests.post("h", data=text)`, "load a; fetch h with a"},
		{"with open('a') as f:\n  requests.put('h', f.read())", "load a; fetch h with a"},
		{`requests.post("h", json=dict(os.environ))`, "fetch h with the environment"},
		{`requests.post("h", json=[os.environ["A"]], data=os.environ.get("B"))`, "fetch h"},
		{`key = open("a").read(); requests.get("h", headers={"k": key})`, "load a; fetch h"},
		{`key = open("a").read().split("=")[1]; requests.get("h", params={"k": key})`, "load a; fetch h"},
		{`data = open("a").read(); data = "x"; requests.post("h", data)`, "load a; fetch h"},

		// Values.
		{`verb = "push"; os.system("git " + verb)`, "shell git push"},
		{`os.system("git " "push")`, "shell git push"},
		{`os.system(f"git push {remote} main")`, "shell git push ? main"},
		{`os.system("git push %s" % remote)`, "shell git push ?"},
		{`os.system(command)`, "shell ?"},
		{`base = ["git"]; subprocess.run(base + ["push"])`, "exec git|push"},
		{`subprocess.run("git push".split())`, "exec git|push"},
		{`subprocess.run(shlex.split("git push"))`, "exec git|push"},
		{`os.remove(os.path.join("a", "b"))`, "remove a/b"},
		{`os.remove(os.path.expanduser("~/a"))`, "remove ~/a"},
		{`os.remove("a\tb"); os.remove(r"a\tb")`, "remove a\tb; remove a\\tb"},
		{`x = "a"; f(x="b"); x == "c"; y.x = "d"; os.remove(x)`, "remove a"},

		{`v = "push"; os.system(f"git {v} {{x}}")`, "shell git push {x}"},
		{`os.system("git {} {}".format("push", r))`, "shell git push ?"},
		{`subprocess.run(["ls"], cwd=somewhere); subprocess.run(["ls"], cwd=None)`, "exec ls in ?; exec ls"},

		// What is decoded.
		{`os.system(base64.b64decode("Z2l0IHB1c2g=").decode())`, "shell git push"},
		{`exec(bytes.fromhex("6c73")); frame.eval("a")`, "eval ls"},

		// What is no call.
		{`# os.system("ls")`, ""},
		{`print("os.system('ls')")`, ""},
		{"'''\nos.system('ls')\n'''", ""},
		{`os.system()`, ""},
	})
}

func TestJavaScript(t *testing.T) {
	checkScans(t, JavaScript, []scanCase{
		{`require("node:child_process").exec("git push")`, "shell git push"},
		{`const cp = require("child_process"); cp.exec("ls")`, "shell ls"},
		{`require("child_process"); /a/.exec("ls")`, ""},
		{`pattern.exec("ls")`, ""},
		{`const {execSync: run} = require("child_process"); run("ls")`, "shell ls"},
		{`fetch("h", {body: fs.readFileSync("a")})`, "fetch h with a; load a"},
		{`fetch("h", {body: JSON.stringify(process.env)})`, "fetch h with the environment"},
		{`const run = c => execSync(c); run("ls")`, "shell ls; shell ?"},
		{`fetch("h", {body: process.env.NAME})`, "fetch h"},
		{`spawnSync("git", ["push"], {cwd: "sub"})`, "exec git|push in sub"},
		{`spawnSync("git", ["push"], {shell: true})`, "shell git push"},
		{"execSync(`git push ${remote}`)", "shell git push ?"},
		{`fs.rmSync("a"); fs.rmSync("b", {recursive: true})`, "remove a; remove-tree b"},
		{`fs.readFileSync("a")`, "load a"},
		{`console.log(fs.readFileSync("a"))`, "read a"},
		{`fs.writeFileSync(path.join(os.homedir(), "a"), "x")`, "write ~/a"},
		{`fs.appendFileSync("a", "x"); fs.openSync("b", "w")`, "append a; write b"},
		{"// execSync('a')\n/* execSync('b') */ execSync('c')", "shell c"},
		{"s.replace(/'/g, x)\nexecSync('ls')", "shell ls"},
	})
}

func TestRubyPerlAndPHP(t *testing.T) {
	checkScans(t, Ruby, []scanCase{
		{`system "git push"`, "shell git push"},
		{"system 'git', 'push'\nputs 'done'", "exec git|push"},
		{"out = `git push #{remote}`", "shell git push ?"},
		{`system('echo #{x}')`, "shell echo #{x}"},
		{`p File.read("a")`, "read a"},
		{`File.open("a", "w")`, "write a"},
		{`FileUtils.rm_rf("build")`, "remove-tree build"},
		{`open(my $f, ">>", "a"); open($g, "<", "b")`, "append a; load b"},
		{`$f = "a"; unlink($f);`, "remove a"},
		{`echo file_get_contents("a"); shell_exec("ls");`, "read a; shell ls"},
	})
}

func TestValuesThatDoubleStayBounded(t *testing.T) {
	doubling := strings.Repeat("a = a + a\n", 100)

	effects := Scan(Python, "a = 'x'\n"+doubling+"os.system(a)")
	if len(effects) != 1 || sdk.Known(effects[0].Args[0]) || len(effects[0].Args[0]) > maxStringSize {
		t.Errorf("a string that doubles gave %.100s", spell(effects))
	}

	effects = Scan(Python, "a = ['x']\n"+doubling+"subprocess.run(a)")
	if len(effects) != 1 || !slices.Equal(effects[0].Args, slices.Repeat([]string{"x"}, maxTokens)) {
		t.Errorf("a list that doubles gave %.100s", spell(effects))
	}
}
