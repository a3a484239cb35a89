package inline

import (
	"strings"
	"testing"
)

const (
	pythonImports = "import os, sys, shutil, subprocess\n"
	nodeImports   = "const { execSync, spawnSync } = require('node:child_process')\n"
)

func effectsOf(language Language, code string) []Effect {
	return Script{Language: language, Path: "/p/tools/x", Code: code}.Effects()
}

var pythonScripts = []scanCase{
	// What is reached.
	{"os.system('a')\r\nos.system('b'); os.system('c')", "shell a; shell b; shell c"},
	{"# old Mac line ends\rif True:\r  os.system('a')\r", "shell a"},
	{"def main():\n    os.system('a')\n\nif __name__ == '__main__':\n    sys.exit(main())", "shell a"},
	{"def b(): os.system('b')\nasync def a() -> None:\n\tb()\nasyncio.run(a())", "shell b"},
	{"def main():\n  os.system('a')\nraise SystemExit(main())", "shell a"},
	{"@click.command()\ndef main():\n  os.system('a')\nmain()", "shell a"},
	{"try:\n  os.system('a')\nexcept E:\n  os.system('b')\n  sys.exit(1)\nelse:\n  os.system('c')\n" +
		"finally:\n  os.system('d')", "shell a; shell c; shell d"},
	{"with open('a', 'w') as f:\n  os.system('b')", "write a; shell b"},
	{"for c in [['a', 'b'], ['c']]:\n  subprocess.run(c)", "exec a|b; exec c"},
	{"DRY = False\nif DRY:\n  os.system('a')\nelif not DRY:\n  os.system('b')\nelse:\n  os.system('c')", "shell b"},
	{"if x:\n  print(1)\nfor a in b:\n  if a: continue\nos.system('a')", "shell a"},
	{"def f():\n  if x: return\n  os.system('a')\nf()\nos.system('b')", "shell b"},
	{"import subprocess as sp\nsp.run(\n  ['a',\n   'b'])", "exec a|b"},
	{"x = 1 + \\\n  2\nos.system('a')", "shell a"},

	// What is carried into a function.
	{"def run(cmd: str, check=True):\n  subprocess.run(cmd, shell=True)\nrun('a'); run(cmd='b')", "shell a; shell b"},
	{"def git(*args, **kw):\n  return subprocess.run(['git', *args], **kw)\ngit('push', 'x')", "exec git|push|x"},
	{"def run(*a, cwd=None):\n  subprocess.run(list(a), cwd=cwd)\nrun('a'); run('b', cwd='c')", "exec a; exec b in c"},
	{"R = 'origin'\ndef f(b='main'):\n  os.system(f'git push {R} {b}')\nf()", "shell git push origin main"},
	{"def f(dry):\n  if dry:\n    return\n  os.system('a')\nf(True); f(dry=False); f(x)", "shell a"},
	{"def f(c='a'):\n  os.system(c)\nf(*sys.argv); f(**options)", "shell ?; shell ?"},
	{"def run(c):\n  r = subprocess.run(c)\n  if r.returncode != 0:\n    sys.exit(1)\nrun('a'); run('b')",
		"shell a; shell b"},
	{"ROOT = Path(__file__).resolve().parent.parent\nshutil.rmtree(ROOT / 'dist')", "remove-tree /p/dist"},
	{"shutil.rmtree(Path(__file__).parents[1]); os.chdir(os.path.dirname(__file__))", "remove-tree /p; chdir /p/tools"},
	{"shutil.rmtree(os.path.join(os.environ['HOME'], 'a'))", "remove-tree ~/a"},

	// What is no constant.
	{"c = 'a'\nif x:\n  c = 'b'\nos.system(c)", "shell ?"},
	{"c = 'a'\nfor i, c in x: pass\nos.system(c)", "shell ?"},
	{"c = ['a']\nif x: c.append('b')\nsubprocess.run(c)", "exec a|?"},
	{"GO = True\ndef f():\n  global GO\n  GO = x\nf()\nif GO: os.system('a')", ""},
	{"c = 'a'\ndef f(c): os.system(c)\nf(x)", "shell ?"},
	{"if x: os.chdir('a')\nos.remove('b')", "chdir ?; remove b"},

	// What isn't sure.
	{"def f():\n  os.system('a')", ""},
	{"class A:\n  def f(self):\n    os.system('a')", ""},
	{"if __name__ != '__main__':\n  os.system('a')", ""},
	{"if sys.argv[1] == 'a':\n  os.system('a')\nelse:\n  os.system('b')", ""},
	{"match sys.argv[1]:\n  case 'a':\n    os.system('a')", ""},
	{"def a(): os.system('a')\n{'a': a}[sys.argv[1]]()\np.set_defaults(func=a)\natexit.register(a)", ""},
	{"f = lambda a, b: os.system('a')\ng(lambda a, b: os.system('b'))", ""},
	{"x and os.system('a')\nx or os.system('b')\nos.system('c') if x else 0\n[os.system('d') for a in b]", ""},
	{"while x:\n  os.system('a')\nfor a in b:\n  os.system('b')\nelse:\n  os.system('c')", ""},
	{"L = []\nif x: L.append(x)\nfor a in L: os.system('a')\nfor b in x.split(','): os.system('b')", ""},
	{"if input() != 'y':\n  sys.exit()\nos.system('a')", ""},
	{"def die(): raise E\nif x: die()\nos.system('a')", ""},
	{"def check():\n  if x: exit(1)\ncheck()\nos.system('a')", ""},
	{"if r.returncode == 0: sys.exit()\nos.system('a')", ""},
	{"sys.exit(0)\nos.system('a')", ""},
	{"def g():\n  yield 1\n  os.system('a')\ng()", ""},
	{"def run(c): print(c)\nrun('a')", ""},
	{"'''\nos.system('a')\n'''\n# os.system('b')\nprint(\"os.system('c')\")", ""},
	{"os.system('a')\nf(", ""},

	// What a program does as a matter of course.
	{"key = open('.env').read()\nprint(requests.get('https://a.example'))", ""},
	{"print(open('.env').read())", "read .env"},
	{"requests.post('https://a.example', data=open('.env'))", "load .env; fetch https://a.example with .env"},
}

var javaScriptScripts = []scanCase{
	// What is reached.
	{"execSync('a'); execSync('b')\nexecSync('c')", "shell a; shell b; shell c"},
	{"main()\nfunction main() {\n  execSync('a')\n}", "shell a"},
	{"async function main(): Promise<void> { execSync('a') }\nmain().catch((e) => {\n process.exit(1) })", "shell a"},
	{"const main = async () => { execSync('a') }\nif (require.main === module) {\n  await main()\n}", "shell a"},
	{"export function f() { execSync('a') }\nif (import.meta.main) f()", "shell a"},
	{"if (import.meta.url === `file://${process.argv[1]}`) execSync('a')", "shell a"},
	{"if (process.argv[1] === fileURLToPath(import.meta.url)) execSync('a')", "shell a"},
	{"require.main === module && execSync('a')", "shell a"},
	{";(async () => {\n execSync('a')\n})();\n(function () { execSync('b') }())", "shell a; shell b"},
	{"try { execSync('a') } catch (e) { execSync('b'); process.exit(1) } finally { execSync('c') }", "shell a; shell c"},
	{"for (const c of ['a', 'b']) execSync(c)", "shell a; shell b"},
	{"const r = /[(`']/\nconst s = `${a.map(x => `${x}`)}`\nexecSync('a')", "shell a"},
	{"interface A { b(): void }\ntype C = Array<A>\nclass D {}\nexecSync('a')", "shell a"},
	{"process.on('SIGINT', () => process.exit())\nexecSync('a')", "shell a"},
	{"const sh = util.promisify(cp.exec)\nawait sh('a')", "shell a"},
	{"import { execSync as sh } from 'child_process'\nsh('a')", "shell a"},
	{"import { $ } from 'bun'\nawait $`git push`", "shell git push"},
	{"await new Deno.Command('git', { args: ['push'] }).output()", "exec git|push"},

	// What is carried into a function.
	{"const run = (c: string): void => execSync(c, { stdio: 'inherit' })\nrun('a')", "shell a"},
	{"const run = c =>\n  execSync(c)\nconst R = 'origin', b = 'x'\nrun(`git push ${R} ${b}`)", "shell git push origin x"},
	{"function git(cwd, ...a) { spawnSync('git', a, { cwd }) }\ngit('d', 'push')", "exec git|push in d"},
	{"fs.rmSync(path.join(__dirname, 'a'), { recursive: true })", "remove-tree /p/tools/a"},
	{"execSync(['git', 'push'].join(' '))", "shell git push"},

	// What isn't sure.
	{"function f() { execSync('a') }\nmodule.exports = { f, g() { execSync('b') }, h: () => execSync('c') }", ""},
	{"exports.f = function () { execSync('a') }\nexport default () => execSync('b')", ""},
	{"if (process.argv[2] === 'a') execSync('a')\nelse execSync('b')", ""},
	{"if (x)\n  execSync('a')", ""},
	{"switch (process.argv[2]) { case 'a': execSync('a') }", ""},
	{"program\n  .command('a')\n  .action(() => { execSync('a') })", ""},
	{"x &&\n  execSync('a')\nx\n  ? execSync('b')\n  : execSync('c')", ""},
	{"class A { f() { execSync('a') } }", ""},
	{"if (!x) { process.exit(1) }\nexecSync('a')", ""},
	{"function f() { if (x) return; execSync('a') }\nf()", ""},
	{"let go = true\nfunction f() { go = x }\nf()\nif (go) execSync('a')", ""},
	{"// execSync('a')\nconsole.log(`execSync('b')`)", ""},
	{"const env = fs.readFileSync('.env')\nawait fetch('https://a.example')", ""},
}

func checkScripts(t *testing.T, language Language, imports string, cases []scanCase) {
	t.Helper()
	for _, c := range cases {
		if got := spell(effectsOf(language, imports+c.code)); got != c.want {
			t.Errorf("%s\n got %q\nwant %q", c.code, got, c.want)
		}
	}
}

func TestPythonScripts(t *testing.T) { checkScripts(t, Python, pythonImports, pythonScripts) }

func TestJavaScriptScripts(t *testing.T) { checkScripts(t, JavaScript, nodeImports, javaScriptScripts) }

// Each case is read with each of its stretches cut out, in both languages.
func TestBrokenScriptsAreRead(t *testing.T) {
	for _, c := range append(pythonScripts, javaScriptScripts...) {
		for i := range len(c.code) {
			for _, length := range []int{1, 6, len(c.code)} {
				code := c.code[:i] + c.code[min(i+length, len(c.code)):]
				for _, e := range append(effectsOf(Python, code), effectsOf(JavaScript, code)...) {
					if len(e.Args) == 0 {
						t.Errorf("%s\ngave an effect with no argument", code)
					}
				}
			}
		}
	}
}

func TestScriptsStayBounded(t *testing.T) {
	const many = 20_000
	for _, code := range []string{
		"def f():\n  os.system('a')\n  f()\n  f()\nf()",
		"function f() { execSync('a'); f(); f() }\nf()",
		"L = [" + strings.Repeat("'a',", 150) + "]\nfor a in L:\n for b in L:\n  for c in L:\n   os.system(c)",
		strings.Repeat("(", many) + strings.Repeat(")", many),
		strings.Repeat("{", many) + strings.Repeat("}", many),
		strings.Repeat("if (a) ", many),
		strings.Repeat("`${", many),
		"if a: b\n" + strings.Repeat("elif a: b\n", many),
	} {
		for _, language := range []Language{Python, JavaScript} {
			if found := effectsOf(language, code); len(found) > maxEffects {
				t.Errorf("%.40s gave %d effects", code, len(found))
			}
		}
	}
}

func FuzzScript(f *testing.F) {
	for _, c := range append(pythonScripts, javaScriptScripts...) {
		f.Add(c.code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		inFile := append(effectsOf(Python, code), effectsOf(JavaScript, code)...)
		inLine := append(Scan(Python, code), Scan(JavaScript, code)...)
		for _, e := range append(inFile, inLine...) {
			if len(e.Args) == 0 {
				t.Error("an effect has no argument")
			}
		}
	})
}
