// Package inline finds, in a snippet of Python, JavaScript, Ruby, Perl or PHP,
// the calls that run a program or touch a file named by literal text. In
//
//	python -c 'import shutil; shutil.rmtree("build")'
//
// it finds a [RemoveTree] of "build".
//
// It reads tokens, so the same words in a string or a comment don't count. [Scan]
// is for code in the line, and follows no control flow: a call counts wherever it
// stands. [Script.Effects] is for a file, of which only what is surely reached counts.
package inline

// Language selects the comments, strings and calls to expect.
type Language uint8

// The languages.
const (
	Python Language = iota
	JavaScript
	// Ruby also stands for Perl and PHP, which are read by the same rules.
	Ruby
)

// Action is what a call does with its arguments.
type Action uint8

// The actions. Unless it says otherwise, each has one argument, which is a path.
const (
	// Shell runs its argument as a shell line.
	Shell Action = iota
	// Exec runs its first argument as a program, and passes it the others.
	Exec
	// Chdir changes the working folder.
	Chdir
	// Read reads a file in a snippet that prints something, and so may show it.
	Read
	// Load reads a file in a snippet that prints nothing.
	Load
	// Write replaces a file's content.
	Write
	// Append adds to the end of a file.
	Append
	// Remove removes a file or an empty folder.
	Remove
	// RemoveTree removes a folder with all that is in it.
	RemoveTree
	// Copy copies its first argument to its second, if the call gives one.
	Copy
	// Move moves its first argument to its second, if the call gives one.
	Move
	// Fetch requests a URL.
	Fetch
	// Evaluate runs its argument as code of the same language.
	Evaluate

	// The last two are only for the table of functions. A call's arguments decide
	// which of the actions above each becomes.

	shellOrExec // Shell for one string, and Exec for a list
	openByMode  // Read, Write or Append, by a mode such as "w"
)

// Effect is what one call does.
type Effect struct {
	Action Action
	// Args has at least one entry. Text that isn't literal is sdk.Unknown in it.
	Args []string
	// Dir is the folder that a cwd option gives, or "".
	Dir string
	// Sends is what a [Fetch] sends.
	Sends Payload

	// site is the token that names the function.
	site *token
}
