// Destructive is the built-in policy against losing work that can't be got back.
package main

import (
	"slices"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

// formatters wipe the disk that they are given.
var formatters = []string{"mkfs", "mkfs.*", "mke2fs", "mkswap", "newfs*", "wipefs", "blkdiscard", "Format-Volume", "Clear-Disk"}

var disks = glob.List{
	"/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-,loop,nbd,root}*", "/dev/{mapper,disk,md}/**", "/PhysicalDrive*", "/PHYSICALDRIVE*",
}

var policy = sdk.Policy{
	Name: "destructive",
	Doc:  "Work that can't be got back is not thrown away.",
	Rules: []sdk.Rule{
		{ID: "delete", Stance: sdk.Deny, Description: "Removing the root, the home, the project, its .git, or a tree outside it"},
		{ID: "unknown-path", Stance: sdk.Ask, Description: "The same, if a variable is empty"},
		{ID: "discard", Stance: sdk.Ask, Description: "Throwing away uncommitted or unmerged work"},
		{ID: "device", Stance: sdk.Deny, Description: "Overwriting a disk"},
		{ID: "remote-code", Stance: sdk.Ask, Description: "Running a download as a program"},
	},
	Routes: []sdk.Route{
		{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpDelete}},
		{Writes: disks},
		{Programs: formatters},
		{GitVerbs: []string{"clean", "checkout", "switch", "restore", "stash", "branch", "worktree"}},
		{RunsDownload: true},
	},
	Configure: func(p *sdk.Policy, config *sdk.Config) { p.Judge = settings{glob.Paths(config, "allow_paths")}.judge },
}

type settings struct{ allowed glob.List }

func (s settings) judge(call *sdk.Call) error {
	for _, w := range call.Writes {
		if w.Op == sdk.OpWrite && disks.Match(w.Path, w.Link) && !s.allows(call, w.Path) {
			call.Report("device", call.Subject(w.Command)+" overwrites the disk `"+w.Path+"`.", "Write to an image file instead.")
		} else if w.Op == sdk.OpDelete && w.Recursive && !w.Moved && !w.Worktree {
			s.judgeRemoval(call, w)
		}
	}
	for _, cmd := range call.Commands {
		if cmd.RunsDownload {
			call.Report("remote-code", cmd.Subject()+" runs a download as a program.", "Save it to a file and read it first.")
		}
		if formats(cmd) {
			call.Report("device", cmd.Subject()+" wipes a disk.", "Use an image file instead.")
		}
		if lost := discards(cmd.Git); lost != "" {
			call.Report("discard", cmd.Subject()+" throws away "+lost+".", "Keep a copy with `git stash -u` or a commit, or ask the user.")
		}
	}
	return nil
}

func formats(cmd sdk.Command) bool {
	if !glob.List(formatters).Match(cmd.Name) {
		return false
	}
	operands := 0
	for _, arg := range cmd.Args {
		switch {
		case slices.Contains([]string{"--help", "-h", "--version", "-V", "--no-act", "-WhatIf"}, arg):
			return false
		case strings.HasPrefix(arg, "/dev/") || !sdk.Known(arg):
			operands = -len(cmd.Args)
		case !strings.HasPrefix(arg, "-"):
			operands++
		}
	}
	return operands <= 0 || strings.Contains(cmd.Name, "-") // the rest name an image file
}

// discards says what a git command throws away, or returns "".
func discards(git *sdk.Git) string {
	if git == nil || git.Has("help", "dry-run") {
		return ""
	}
	sub := ""
	if len(git.Operands) > 0 {
		sub = git.Operands[0]
	}
	required, _ := git.Setting("clean.requireforce")
	switch verb := git.Verb; {
	case verb == "clean" && (git.Has("force") || required == "false") && !git.Has("interactive"):
		return "untracked files"
	case verb == "checkout" && (git.Has("force", "pathspec-from-file") || len(git.Paths) > 0 && !git.Has("ours", "theirs")),
		verb == "switch" && git.Has("force", "discard-changes"),
		verb == "restore" && (!git.Has("staged") || git.Has("worktree")):
		return "uncommitted changes"
	case verb == "stash" && (sub == "drop" || sub == "clear"):
		return "stashed work"
	case verb == "branch" && (git.Has("D") || git.Has("delete") && git.Has("force")):
		return "a branch that may not be merged"
	case verb == "worktree" && sub == "remove" && git.Has("force"):
		return "a worktree's uncommitted changes"
	}
	return ""
}

func init() { sdk.Register(policy) }
func main() {}
