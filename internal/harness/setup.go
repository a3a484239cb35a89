package harness

import "github.com/hookhost/hookhost/internal/environ"

// hookTimeout is the seconds that an entry asks for. A hook that overruns lets the call run.
const hookTimeout = 30

// Setup is how hookhost is installed into a harness.
type Setup struct {
	// Program is the harness's command. It is on this machine if that is on the PATH.
	Program string
	// Folder returns the harness's folder in the home, or "" if there is no home.
	// That it exists also shows that the harness is on this machine.
	Folder func(env environ.Env) string
	// Sign is set if others share Program or Folder. It returns the folder that alone shows
	// that the harness is on this machine.
	Sign func(env environ.Env) string
	// SystemFolder returns the folder of an administrator's settings. It is set if
	// any of Layers is there.
	SystemFolder func(env environ.Env) string
	// ProjectFolder, such as ".claude", shows that a project uses the harness. It is
	// "" if the harness's files are in a folder that others share, such as .github.
	ProjectFolder string

	// ProjectFiles are below the project's root, and UserFiles below Folder.
	ProjectFiles Files
	UserFiles    Files
	// Managed is set if an administrator can install hooks for every user.
	Managed *Managed
	// Plugins is set if hookhost can also be installed as one of the harness's own plugins.
	Plugins *PluginStore
	// SubagentFolder holds the definitions of subagents, each as NAME.md. It is
	// beside the file of hooks, and "" if hookhost writes none for this harness.
	SubagentFolder string

	// Layout is set if the file of hooks is JSON, to which entries are added.
	Layout Layout
	// Shim is set instead if the harness loads JavaScript. It returns the whole file.
	Shim func(line string) string
	// RefusesReleasedShim, if set, is the first version that doesn't load the shim of 0.1.0.
	RefusesReleasedShim string
	// RunsScripts is set instead if the harness runs an executable file that is named after
	// the event. Files.Hooks is the first event's, and the others are beside it.
	RunsScripts bool

	// LineNamesEvent says that payloads don't name their event, so each line has --event.
	LineNamesEvent bool
	// BlocksOnFailure says that any exit status but 0 stops the call.
	BlocksOnFailure bool
	// HeedsStatus says that the harness reads no reply, and only an [objection] stops a call.
	HeedsStatus bool
	// AppendsHeredoc says that the harness may pass the payload by adding <<EOF to
	// the line, which reaches only the line's last command.
	AppendsHeredoc bool
	// OnWindows says what runs a line there. Elsewhere a POSIX shell does.
	OnWindows Shells

	// Layers are the files of settings that the harness merges, the weakest first.
	Layers []Layer
	// OffSwitches and OffVariables keep the harness from running hooks.
	OffSwitches  []OffSwitch
	OffVariables []OffVariable
	// SubfolderGap is set if it misses a project's hooks when started in a subfolder.
	SubfolderGap *SubfolderGap
	// Oldest is set if an older version of the harness may let a held call run.
	Oldest *Oldest
	// Trust is set if the harness runs hooks only once a person has agreed.
	Trust *Trust
}

// Oldest is the first version of a harness that is known to be safe.
type Oldest struct {
	Version string
	// Risk is what an earlier one may do, such as "may ignore a denial".
	Risk string
}

// Files names a harness's settings in one place: a project, or the user's home.
type Files struct {
	// Hooks is the file that hookhost installs into.
	Hooks string
	// Others, besides Setup.Layers, can also turn hooks on or off. The last name of each may be a glob.
	Others []string
}

// Layout is the shape of a JSON file of hooks:
//
//	{SECTION: {EVENT: [ITEM, ...], ...}}
//
// An item is an entry, or a group: {"matcher": TOOLS, "hooks": [ENTRY, ...]}.
type Layout struct {
	// Section is "" if the events are at the top of the file.
	Section string
	// Versioned says that the file also needs "version": 1.
	Versioned bool
	// Item returns the item that runs a line for an event.
	Item func(line string, event Event) Pairs
	// OtherLineKey, if set, is where an entry with no "command" keeps its line.
	OtherLineKey string
	// PowerShellKey, if set, is where an entry keeps a second line, for PowerShell.
	PowerShellKey string
	// Direct is set if an entry can start a program with no shell.
	Direct *Direct
	// Hides, if set, reports hooks of the user's in another file, which the harness would
	// stop running if the event got a list in this one.
	Hides func(file string, event Event) error
}

// Direct is the form of an entry that has a program and its arguments in place of a line.
// Only an administrator's entries get it: other programs read the user's and the project's.
type Direct struct {
	ProgramKey string
	ArgsKey    string
	Item       func(program string, args []string) Pairs
}

// Shells says which shells a harness runs a line in. With neither, it may be cmd.exe.
type Shells struct {
	Bash       bool
	PowerShell bool
}

// Installation is hookhost's entries in one file.
type Installation struct {
	File    string
	Root    string  // the project's
	Start   string  // the folder in which the session starts
	User    bool    // the file is the user's, not the project's
	Managed bool    // it is an administrator's; User is then set too
	Plugin  *Plugin // set if the file is a plugin's; so is User then
	Env     environ.Env
	Entries []Entry
}

// Entry is one of hookhost's entries, as it was found in a harness's settings.
type Entry struct {
	Event Event
	Line  string
	// Matcher is a regular expression for the tools that it runs for. "" is all.
	Matcher string
	// Item is the place of its item in the event's list, and Index its own place
	// within that item. Both count from 0.
	Item  int
	Index int
	// Fields is the whole entry, such as its "command" and its "timeout".
	Fields map[string]any
}

// commandEntry returns an entry in the shape of Claude Code's, which others share.
func commandEntry(line string, timeout int) Pairs {
	return Pairs{{"type", "command"}, {"command", line}, {"timeout", timeout}}
}

// groupItem returns a Layout.Item that makes a group of one entry. The matcher is
// left out if it is "", or if the event has no tool.
func groupItem(matcher string, timeout int) func(string, Event) Pairs {
	return func(line string, event Event) Pairs {
		var group Pairs
		if event.HasTool() && matcher != "" {
			group = append(group, Pair{"matcher", matcher})
		}
		return append(group, Pair{"hooks", []Pairs{commandEntry(line, timeout)}})
	}
}

// inHome returns a Setup.Folder that is below the home, unless one of the
// variables names another.
func inHome(name string, variables ...string) func(environ.Env) string {
	return func(env environ.Env) string {
		if folder := env.Folder(variables...); folder != "" {
			return folder
		}
		return env.InHome(name)
	}
}

// inVariable returns a Setup.Folder that is called name in the folder that a
// variable gives. Without the variable it is fallback, below the home.
func inVariable(variable, name, fallback string) func(environ.Env) string {
	return func(env environ.Env) string {
		if parent := env.Folder(variable); parent != "" {
			return parent + "/" + name
		}
		return env.InHome(fallback)
	}
}
