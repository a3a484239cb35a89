package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/sdk"
)

// The part of the rule system that is about writes, which no pack can describe.

// systemFolders hold the operating system, or the files of many programs or users.
var systemFolders = glob.List{
	"/",
	"/{bin,boot,dev,etc,lib,lib32,lib64,opt,sbin,srv,usr,var,home,Users,System,Library,Applications,private}",
	"/usr/{bin,sbin,lib,lib64,libexec,share,include,local}",
	"/etc/{ssh,pam.d,sudoers.d,systemd}",
	"/var/{lib,log}",
	"/private/{etc,var}",
}

var homeFolders = glob.List{"~", "/root", "/{home,Users}/*"}

// loginFiles say who may log in, and who may act as an administrator.
var loginFiles = glob.List{
	"{~,/**,?:/**}/.ssh/authorized_keys{,2}",
	"{,/private}/etc/{sudoers,passwd,shadow,group,gshadow,master.passwd,doas.conf}",
	"{,/private}/etc/{sudoers.d,pam.d,ssh/sshd_config.d}/*",
	"{,/private}/etc/ssh/sshd_config",
	"?:/ProgramData/ssh/{administrators_authorized_keys,sshd_config}",
}

func machineRoutes() []sdk.Route {
	return []sdk.Route{
		{Programs: killers},
		packageRoute(),
		{Writes: loginFiles, Ops: []sdk.Op{sdk.OpWrite, sdk.OpDelete}},
		{Writes: []string{"/**"}, Ops: []sdk.Op{sdk.OpMode}, Args: []string{"-*R*", "--recursive"}},
	}
}

// isInContainer reports whether commands run where processes, users and modes are made anew at each start.
func isInContainer(where []sdk.Place) bool {
	return len(where) > 0 && where[len(where)-1].Kind != sdk.PlaceHost
}

// A site is what a call does on one machine. Its Where is empty for this one.
type site sdk.Remote

// subject is [sdk.Facts.Subject] for the site's own commands.
func (at site) subject(call *sdk.Call, command int) string {
	if command == sdk.ByTool {
		return call.Subject(command)
	}
	return at.Commands[command].Subject()
}

func (at site) program(w sdk.Write) string {
	if w.Command == sdk.ByTool {
		return ""
	}
	return at.Commands[w.Command].Name
}

// reportWrites reports each command once, for the first of its writes of which harm has something to say.
func (at site) reportWrites(call *sdk.Call, rule string, harm func(sdk.Write) (message, remedy string)) {
	var reported []int
	for _, w := range at.Writes {
		if slices.Contains(reported, w.Command) {
			continue
		}
		if message, remedy := harm(w); message != "" {
			reported = append(reported, w.Command)
			call.Report(rule, at.subject(call, w.Command)+" "+message+".", remedy)
		}
	}
}

func (s *settings) judgeMachine(call *sdk.Call, at site) {
	if isInContainer(at.Where) || s.allowed.covers(aimAt(at.Where)) {
		return
	}
	s.judgeKills(call, at)
	judgePackages(call, at)
	at.reportWrites(call, ruleSystem, func(w sdk.Write) (message, remedy string) {
		if at.changesLogins(call, w) {
			return "changes who may log in or act as an administrator, in `" + w.Path + "`", defaultRemedy
		}
		if folder := at.modesChanged(call, w); folder != "" {
			return "changes the mode or the owner of everything in " + folder, "Name only the folder that needs it."
		}
		return "", ""
	})
}

func (at site) changesLogins(call *sdk.Call, w sdk.Write) bool {
	changesContent := w.Op == sdk.OpWrite || w.Op == sdk.OpDelete
	if !changesContent || at.program(w) == "touch" || !loginFiles.Match(w.Path, w.Link) {
		return false
	}
	isTemporary := slices.ContainsFunc(call.Temp, func(temp string) bool { return paths.Below(temp, w.Path) })
	return !isTemporary || paths.Below(call.Home+"/.ssh", w.Path)
}

// modesChanged names the system folder or the home that a recursive chmod or chown goes through.
func (at site) modesChanged(call *sdk.Call, w sdk.Write) string {
	if w.Op != sdk.OpMode || !w.Recursive {
		return ""
	}
	for _, folder := range []string{w.Sweeps, withoutStar(w.Path), w.Link} {
		isOwnHome := len(at.Where) == 0 && folder != "" && folder == call.Home
		if isOwnHome || isSystemOrHome(folder) {
			return "`" + folder + "`"
		}
	}
	if withoutStar(w.IfEmpty) == "/" {
		return "`/` if a variable is empty"
	}
	return ""
}

func isSystemOrHome(folder string) bool {
	return sdk.Known(folder) && (systemFolders.Match(folder) || homeFolders.Match(folder))
}

// withoutStar takes a * that wasn't expanded for the folder that it stands in.
func withoutStar(path string) string {
	if path == "/*" {
		return "/"
	}
	return strings.TrimSuffix(path, "/*")
}
