// Package follow finds the scripts that a command would run from files of its
// own, as `npm test` does from a package.json.
//
// A follower only finds them. It runs nothing and records nothing: the programs
// hand each script to a shell.
package follow

import (
	"io/fs"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts/effect"
)

// A Follower returns, in order, the scripts that a program would run with these arguments.
type Follower func(program string, args []string, files Files) []Script

// Files are the files as the command finds them. Names are taken from its folder.
type Files interface {
	// Path returns the absolute and clean path of a name.
	Path(name string) string
	// Source returns the text of a file, and whether it has one.
	Source(name string) (string, bool)
	// ReadDir lists the folder at an absolute path.
	ReadDir(path string) ([]fs.DirEntry, error)
	// Getenv returns a variable as the command sees it. Most inherited ones are a mark.
	Getenv(name string) string
	// Ambient returns the environment of the harness.
	Ambient() environ.Env
	// Budget returns the line's budget.
	Budget() *effect.Budget
}

// A Script is a shell line that a file holds.
type Script struct {
	// File is the absolute path of that file, and Name is the script's name in it.
	File string
	Name string

	Line string
	// Args are what "$@" stands for in Line.
	Args []string
	// Dir is where it runs.
	Dir string
	// Env changes the environment for it: NAME=value sets a variable, and NAME alone unsets one.
	Env []string
	// Shell is the command that is handed Line as its last argument, such as
	// `bash -eu -c` or `python3 -c`. Without one, Line is read as by `sh -c`.
	Shell []string
	// IsOptional says that its runner can succeed though the script fails, or doesn't run.
	IsOptional bool
}

// endingInArgs returns a script's line with its arguments, if it has any, at the end.
func endingInArgs(line string, args []string) string {
	if len(args) == 0 {
		return line
	}
	return line + ` "$@"`
}
