package programs

// printers are the programs that matter only for their output.
func printers() []program {
	return []program{
		{names: "pwd", prints: workingDir},
		{names: "ls", options: lsOptions, prints: listedNames},
		{names: "which whence", prints: programPath},
		{names: "type", prints: typePath},
		{names: "dirname", prints: dirName},
		{names: "basename", options: "s,suffix=", prints: baseName},
		{names: "realpath", prints: realPath},
		{names: "readlink", prints: linkTarget},
		{names: "mktemp", options: "p,tmpdir? s,suffix=", prints: temporaryName},
		{names: "printenv", prints: variables},
		{names: "sleep", prints: nothing},
	}
}
