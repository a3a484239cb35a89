package sdk

// Event says when in a session a call is judged.
type Event string

// The events. A [Route] that names none wants Before.
const (
	Before       Event = "before"   // a tool is about to run
	After        Event = "after"    // a tool has run
	SubagentDone Event = "subagent" // a subagent has finished
	Answered     Event = "answer"   // the user has answered a question
	ChangeSet    Event = "changes"  // a diff, outside any session
	Start        Event = "start"    // a session begins, is resumed, or has been compacted
	Stop         Event = "stop"     // the agent is about to end its turn
)

// Kind is what a tool does, whatever its harness calls it.
type Kind string

// The kinds of tool.
const (
	KindShell  Kind = "shell"
	KindWrite  Kind = "write"
	KindRead   Kind = "read"
	KindSearch Kind = "search"
	KindFetch  Kind = "fetch" // web search too
	KindMCP    Kind = "mcp"
	KindAgent  Kind = "agent"
	KindOther  Kind = "other"
)

// Facts is all that a policy sees of a call.
//
// Paths are cleaned, have their symlinks resolved and use forward slashes.
// They are relative to Root when inside it, and Root itself is ".". Root, Home
// and Temp are absolute. Any word or path may hold [Unknown].
type Facts struct {
	Event Event `json:"event"`
	// Succeeded says, after a tool, that the harness reported success.
	Succeeded bool `json:"succeeded,omitempty"`
	// InSession is false where no labels are kept, as in `explain`.
	InSession bool `json:"in_session,omitempty"`
	Tool      Tool `json:"tool"`

	Root string   `json:"root"`
	Cwd  string   `json:"cwd"`
	Home string   `json:"home,omitempty"`
	Temp []string `json:"temp,omitempty"` // the temporary folders
	// Branch is the branch that is checked out in Cwd, or "" if none is. It needs a
	// route that asks for it.
	Branch string `json:"branch,omitempty"`

	// Abridged says, at a stop, that the session has done more than its facts hold. There
	// Commands and Writes are those of the whole session, with the oldest first.
	Abridged bool `json:"abridged,omitempty"`

	Commands []Command `json:"commands,omitempty"`
	Writes   []Write   `json:"writes,omitempty"`
	Reads    []Read    `json:"reads,omitempty"`
	URLs     []URL     `json:"urls,omitempty"`
	// Unparsed is shell text that no grammar accepted.
	Unparsed []string `json:"unparsed,omitempty"`

	// Remote is what the call runs on other hosts and in containers. None of that is
	// in the lists above. It needs a route that asks for it.
	Remote []Remote `json:"remote,omitempty"`
	// Flows say what the call sends from this machine to a host. They need a route
	// that asks for them.
	Flows []Flow `json:"flows,omitempty"`
	// Losses say what the call would destroy that has no other copy, and Rewrites which
	// commits it would change. Each needs a route that asks for it.
	Losses   []Loss    `json:"losses,omitempty"`
	Rewrites []Rewrite `json:"rewrites,omitempty"`

	// Labels are what this plugin recorded earlier.
	Labels []Label `json:"labels,omitempty"`
	// SubagentsApart says that this harness lets a subagent have labels of its own: see
	// [Label.Travels]. It is set only for a plugin that requires "travels".
	SubagentsApart bool `json:"subagents_apart,omitempty"`
	// Approved names, after a tool, this plugin's rules that asked about the call.
	Approved []string `json:"approved,omitempty"`
	// Content needs the grant facts:content and a route that asks for it.
	Content *Content `json:"content,omitempty"`
}

// Tool is the harness's tool behind a call.
type Tool struct {
	Kind Kind   `json:"kind"`
	Name string `json:"name"`
	// Bare is Name without the prefix that names an MCP server.
	Bare string `json:"bare,omitempty"`
}

// Op is what a [Write] does to its file.
type Op string

// The things that a write can do.
const (
	OpWrite   Op = "write"   // creates the file or changes its content
	OpDelete  Op = "delete"  // removes it, or moves it away
	OpMode    Op = "mode"    // changes only its mode, owner or time
	OpRestore Op = "restore" // puts back content that git or a save holds
)

// ByTool is the Command of a write, read or URL that no shell command made.
const ByTool = -1

// Write is a file or folder that a call creates, changes or deletes.
type Write struct {
	Path    string `json:"path"`
	Op      Op     `json:"op"`
	Command int    `json:"command"` // an index into Facts.Commands, or ByTool
	// Link is the path as the call spelled it, when a symlink leads elsewhere.
	Link string `json:"link,omitempty"`
	// Since is, at a stop, an index into Facts.Commands: those from there on ended after
	// this write. Command is then always ByTool.
	Since int `json:"since,omitempty"`

	Exists    bool `json:"exists,omitempty"`
	Dir       bool `json:"dir,omitempty"`
	Worktree  bool `json:"worktree,omitempty"`  // the folder is a linked worktree
	Recursive bool `json:"recursive,omitempty"` // what is below it is affected too
	// Partial says that a filter picks among what is below, as in find -name.
	Partial bool `json:"partial,omitempty"`
	// OnlyEmpty says that the filter picks only empty files and folders, as in find -empty.
	OnlyEmpty bool `json:"only_empty,omitempty"`
	// InPlace says that an editor such as sed -i reworks the present content.
	InPlace bool `json:"in_place,omitempty"`
	// Moved says that a deleted path lives on under another name.
	Moved bool `json:"moved,omitempty"`
	// Sweeps is set when a bare * named this path along with all else in a
	// folder, and is that folder. `rm -r build/*` gives a write for each entry
	// of build, and each has the Sweeps "build".
	Sweeps string `json:"sweeps,omitempty"`
	// IfEmpty is what Path becomes if the variables that can't be known are empty.
	// For `rm -r "$(pick)/usr"` it is "/usr".
	IfEmpty string `json:"if_empty,omitempty"`
	// InForce is the file of hookhost's own set-up that this write reaches: the
	// lock, the config, a plugin, the binary or a harness's hooks. For
	// `rm plugins.lock` it is "plugins.lock". For the removal of a folder it is
	// such a file inside it.
	InForce string `json:"in_force,omitempty"`

	// Branch is as [Facts.Branch], in the file's own work tree and when it is written.
	Branch string `json:"branch,omitempty"`
	// Cache says that tools would remake a deleted tree. InWorktree is its path in another
	// worktree of the project, if it is in one. They come with [Facts.Losses].
	Cache      bool   `json:"cache,omitempty"`
	InWorktree string `json:"in_worktree,omitempty"`
	// Own says that all of a deleted tree outside the project is the session's own, or that it
	// is missing and the line makes it. It comes with [Facts.Losses].
	Own bool `json:"own,omitempty"`

	// Tracked says that git has the file or would add it: it is in a repository, and
	// is in the index or not ignored. It needs a route that asks for it.
	Tracked bool `json:"tracked,omitempty"`
	// Attributes holds name=value for what .gitattributes says of the file, of the
	// names that a route asks for. "name" gives the value "true", and "-name" "false".
	Attributes []string `json:"attributes,omitempty"`

	// Lines are the lines of the present file that change, if LinesKnown.
	Lines      []Lines `json:"lines,omitempty"`
	LinesKnown bool    `json:"lines_known,omitempty"`
	// Added and Removed are lines of text. They come with [Facts.Content].
	Added   []string `json:"added,omitempty"`
	Removed []string `json:"removed,omitempty"`
}

// Attribute returns the value of one of [Write.Attributes].
func (w Write) Attribute(name string) (string, bool) { return lastValue(w.Attributes, name) }

// Lines is a run of lines, counted from 1. With a Count of 0 it is an
// insertion before line Start.
type Lines struct {
	Start int `json:"start"`
	Count int `json:"count"`
}

// Use is what becomes of a file's content once it is read.
type Use string

// The uses of a read.
const (
	UseShow Use = "show" // it reaches the call's output, and so the model
	UseCopy Use = "copy" // it goes to the file Read.To
	UseLoad Use = "load" // a program takes it in and does not print it
)

// Read is a file or folder that a call reads.
type Read struct {
	Path    string `json:"path"`
	Use     Use    `json:"use"`
	To      string `json:"to,omitempty"`
	Link    string `json:"link,omitempty"` // as in Write
	Command int    `json:"command"`        // as in Write
}

// URL is an address that a call reaches. A web search has neither URL nor
// Host; ssh and its like have the scheme "ssh", and raw sockets "tcp".
type URL struct {
	URL     string `json:"url"`
	Scheme  string `json:"scheme,omitempty"`
	Host    string `json:"host"`    // in lower case, without user or port
	Command int    `json:"command"` // as in Write
}

// Label is something that a plugin remembers between calls.
type Label struct {
	Key   string `json:"key"`
	Value string `json:"value,omitempty"`
	// Order grows with each label set in its session or project. The host sets it.
	Order int `json:"order,omitempty"`
	// Project makes the label last for the project, not for the session.
	Project bool `json:"project,omitempty"`
	// Keep records the label even if the call is denied.
	Keep bool `json:"keep,omitempty"`
	// Travels makes it a label about what one agent has read. A subagent's is then its
	// own, and reaches other agents only with its result, its messages and its files.
	// Without it, all the agents of a session share the label at once.
	Travels Travel `json:"travels,omitempty"`
}

// Travel says which of a subagent's results bring a label to its parent.
type Travel string

// The ways in which a label travels.
const (
	WithResult Travel = "result" // with any result
	WithText   Travel = "text"   // not with an answer that fits a JSON Schema which has no free text
)

// Content is the private part of a call.
type Content struct {
	Input  string `json:"input,omitempty"`  // the tool's arguments, as JSON
	Output string `json:"output,omitempty"` // the text that the tool gave back

	Agent  string `json:"agent,omitempty"`  // a subagent's type
	Prompt string `json:"prompt,omitempty"` // text handed to a subagent or a scheduler
	Result string `json:"result,omitempty"` // a subagent's last message

	Questions []Question `json:"questions,omitempty"`
}

// Question is something that the agent asked the user.
type Question struct {
	Text   string `json:"text"`
	Answer string `json:"answer"`
	// Prefilled says that the agent sent the answer along with the question.
	Prefilled bool `json:"prefilled,omitempty"`
}
