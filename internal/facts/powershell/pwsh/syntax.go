// Package pwsh parses PowerShell far enough to tell its commands, and their
// arguments, from its data.
//
// A script is a list of pipelines, a [Pipeline] is stages, a [Stage] is words,
// and a [Word] is parts. A [Part] in brackets holds pipelines again.
//
// It accepts any text. PowerShell runs nothing of a line that it can't parse, so
// guessing at such a line misses nothing.
package pwsh

import "strings"

// Pipeline is one statement, such as `$x = ls | sort`.
type Pipeline struct {
	// Assigns names the variable that takes the result, as [Part.Variable] would,
	// or is "" if nothing takes it. It is [OtherTarget] if what takes it is no
	// plain variable, and begins with [UpdatePrefix] if the old value counts too:
	//
	//	$Name = 1     "name"
	//	$a.b = 1      "?"
	//	$name += 1    "+name"
	Assigns string
	// Key is, for an entry of a hash table, its key in lower case and without quotes.
	Key string
	// Stages has at least one entry.
	Stages []Stage
}

// The special spellings in [Pipeline.Assigns].
const (
	// OtherTarget stands for a property or an element.
	OtherTarget = "?"
	// UpdatePrefix marks an assignment by +=, -= or ??=.
	UpdatePrefix = "+"
)

// Form says what a stage is.
type Form uint8

// The forms.
const (
	// Command is a stage whose first word names what to run.
	Command Form = iota
	// Expression is a stage whose words are values and operators.
	Expression
	// Keyword is a stage that begins with if, foreach, function or the like. It
	// ends with its first block, so an "else" begins another statement.
	Keyword
)

// Stage is what stands between two pipes.
type Stage struct {
	Form      Form
	Words     []Word
	Redirects []Redirect
	// Parameters are those that `param(…)` or `function name(…)` declares.
	Parameters []Parameter
	// Leaves says that `return` or `exit` stood before the words.
	Leaves bool
	// Text is the stage's source.
	Text string
}

// Parameter is one declaration, such as `[string] $Task = 'test'`.
type Parameter struct {
	// Name is spelled as [Part.Variable] is.
	Name string
	// Attributes is the text of its type and its attributes, in lower case.
	Attributes string
	// Default is an expression, which has no words if there is no default.
	Default Stage
}

// Has reports whether a parameter's attributes hold some text.
func (p Parameter) Has(text string) bool { return strings.Contains(p.Attributes, text) }

// IsSwitch reports whether a parameter takes no value.
func (p Parameter) IsSwitch() bool { return p.Has("[switch]") || p.Has("switchparameter]") }

// Redirect sends a stream to a file.
type Redirect struct {
	Target Word
	// Appends says that it was written ">>".
	Appends bool
	// Stdout says that the ordinary output is among what it sends.
	Stdout bool
}

// Word is one argument, or one token of an expression.
type Word struct {
	// Parts has at least one entry.
	Parts []Part
	// Quoted says that the whole word is one string in quotes.
	Quoted bool
	// Listed says that a comma joins it to the word before, as "b" is in `rm a, b`.
	Listed bool
}

// Bare returns the text of a word that has no quotes around it and no expansion,
// and "" for any other.
func (w Word) Bare() string {
	if w.Quoted || len(w.Parts) != 1 {
		return ""
	}
	return w.Parts[0].Text
}

// Part is a piece of a word. At most one of Text, Variable, Group and Block is
// set, and none is for an empty string.
type Part struct {
	Text string
	// Variable is a variable's name without its "$", in lower case. A variable of
	// the environment keeps the case of its name: "env:Path".
	Variable string
	// Group holds the statements in ( ), $( ) or @( ), or the values in @{ }.
	Group []Pipeline
	// Block holds the statements in { }. It isn't nil even if there are none.
	Block []Pipeline
	// Opaque says that the value isn't known: a member or an index follows, as in
	// $file.Name, or the group is a hash table.
	Opaque bool
	// Member is, in lower case, the members that follow, such as ".directory.name".
	Member string
	// Splatted says that the variable is written @name, and so gives several arguments.
	Splatted bool
}
