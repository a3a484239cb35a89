package inline

// A functionRow lists, separated by white space, functions that do the same thing.
type functionRow struct {
	language Language
	action   Action
	names    string
}

// functions are those whose calls have an effect. A name with a dot, such as
// "os.remove", counts only with that module before it, or in a snippet that
// loads the module. The first row that matches wins.
var functions = []functionRow{
	{Python, shellOrExec, `subprocess.run subprocess.call subprocess.check_call subprocess.check_output
		subprocess.Popen asyncio.create_subprocess_exec`},
	{Python, Shell, `os.system os.popen subprocess.getoutput subprocess.getstatusoutput
		asyncio.create_subprocess_shell pexpect.run`},
	{Python, Exec, "os.execvp os.execv os.execlp os.execl"},
	{Python, Evaluate, "eval exec"},
	{Python, Chdir, "os.chdir"},
	{Python, openByMode, "open io.open codecs.open"},
	{Python, Remove, "os.remove os.unlink os.rmdir"},
	{Python, RemoveTree, "shutil.rmtree"},
	{Python, Write, "os.truncate"},
	{Python, Copy, "shutil.copy shutil.copy2 shutil.copyfile shutil.copytree"},
	{Python, Move, "shutil.move os.rename os.replace"},
	{Python, Fetch, `urlopen urlretrieve requests.get requests.post requests.put requests.patch httpx.get httpx.post
		httpx.put`},

	{JavaScript, Shell, "execSync child_process.exec execaCommand execaCommandSync shelljs.exec $"},
	{JavaScript, shellOrExec, `spawnSync execFileSync execFile child_process.spawn execa execaSync Bun.spawn
		Deno.Command`},
	{JavaScript, Evaluate, "eval"},
	{JavaScript, Chdir, "process.chdir"},
	{JavaScript, Read, "readFileSync readFile createReadStream readTextFile readTextFileSync"},
	{JavaScript, Write, `writeFileSync writeFile createWriteStream truncateSync writeTextFile writeTextFileSync
		Bun.write`},
	{JavaScript, Append, "appendFileSync appendFile"},
	{JavaScript, openByMode, "openSync"},
	{JavaScript, Remove, "unlinkSync rmSync rmdirSync fs.unlink fs.rm promises.rm promises.unlink"},
	{JavaScript, Remove, "Deno.remove Deno.removeSync"},
	{JavaScript, Copy, "copyFileSync copyFile cpSync"},
	{JavaScript, Move, "renameSync fs.rename promises.rename"},
	{JavaScript, Fetch, "fetch https.get http.get axios.get axios.post axios.put"},

	{Ruby, shellOrExec, "system exec spawn shell_exec passthru IO.popen"},
	{Ruby, Evaluate, "eval"},
	{Ruby, openByMode, "open fopen"},
	{Ruby, Read, "File.read File.readlines file_get_contents"},
	{Ruby, Write, "File.write IO.write file_put_contents"},
	{Ruby, Remove, "unlink File.delete FileUtils.rm FileUtils.rm_f"},
	{Ruby, RemoveTree, "rm_rf rm_r rmtree remove_tree remove_dir remove_entry remove_entry_secure"},
}

// pathMethods are the methods of Python's pathlib.Path that have an effect. The
// path before the dot is their first argument.
var pathMethods = []functionRow{
	{Python, Write, "write_text write_bytes"},
	{Python, Read, "read_text read_bytes"},
	{Python, Remove, "unlink"},
	{Python, openByMode, "open"},
}

// printers are the names by which a snippet prints. One that has none of them
// shows nothing of what it reads.
const printers = "print pprint stdout stderr console puts say echo"

// rubyPrinter prints in Ruby. Elsewhere it is a common name for a variable.
const rubyPrinter = "p"
