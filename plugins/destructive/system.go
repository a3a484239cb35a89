package main

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/paths"
	"github.com/hookhost/hookhost/plugins/internal/words"
	"github.com/hookhost/hookhost/sdk"
)

// The part of the rule unsaved that is about the few files without which a machine can't start
// or be repaired. The files that say who may log in are left to ops.

// These are as for [words.Match].
const (
	// systemSettings are written for one machine, so no package brings them back.
	systemSettings = "/etc/fstab|/etc/crypttab|/etc/hosts|/private/etc/hosts|/etc/nsswitch.conf|/etc/inittab|" +
		"/etc/default/grub|/boot/grub*/grub.cfg|/var/lib/dpkg/status|/var/lib/rpm/rpmdb.sqlite|/var/lib/rpm/Packages"
	// systemPrograms start the machine, or are needed to install anything.
	systemPrograms = "/boot/vmlinuz*|/boot/initr*|/boot/efi/*.efi|/sbin/init|/usr/sbin/init|" +
		"/lib/systemd/systemd|/usr/lib/systemd/systemd|/bin/sh|/usr/bin/sh|/bin/bash|/usr/bin/bash|" +
		"/bin/dash|/usr/bin/dash|/usr/bin/env|/usr/bin/sudo|/usr/bin/dpkg|/usr/bin/rpm|" +
		"/lib*/libc.so.*|/usr/lib*/libc.so.*|/lib*/ld-linux*|/usr/lib*/ld-linux*|/lib/ld-musl*"
)

// judgeSystemFiles reports the first such file that each command takes away or overwrites.
// It has nothing saved, since it would take root and a working machine to put that back.
func (s settings) judgeSystemFiles(call *sdk.Call) {
	var reported []int
	for _, w := range call.Writes {
		if paths.InProject(w.Path) || !words.Match(systemSettings+"|"+systemPrograms, w.Path) {
			continue
		}
		harm := harmTo(call, w)
		isHeld := s.holdsWrite(call, w) || s.guttedFolder(call, w) != ""
		if harm == "" || isHeld || s.allows(call, w.Path) || slices.Contains(reported, w.Command) {
			continue
		}
		reported = append(reported, w.Command)
		call.ReportFile("unsaved", w.Path, call.Subject(w.Command)+" "+harm+" `"+w.Path+"`, which the system needs.",
			"Change only the lines that must change, or ask the user.")
	}
}

// harmTo says what a write does to a file of the system. It returns "" for an edit, and
// for a file that is set aside or unlinked to make room for another.
func harmTo(call *sdk.Call, w sdk.Write) string {
	isPutBack := slices.ContainsFunc(call.Writes, func(later sdk.Write) bool {
		return later.Op == sdk.OpWrite && later.Path == w.Path && later.Command > w.Command
	})
	switch {
	case w.Op == sdk.OpDelete && !isPutBack:
		return "takes away"
	case isLinking(call, w) || !losesContent(call, w):
		return ""
	case w.Op == sdk.OpWrite:
		return "overwrites"
	case words.Match(systemSettings, w.Path):
		return "deletes"
	}
	return ""
}

// isLinking is true of `ln -sf bash /bin/sh`.
func isLinking(call *sdk.Call, w sdk.Write) bool {
	return w.Command != sdk.ByTool && call.Commands[w.Command].Name == "ln" && words.Match(systemPrograms, w.Path)
}

func losesContent(call *sdk.Call, w sdk.Write) bool {
	isIt := func(file sdk.LostFile) bool { return file.Path == w.Path && !file.Own }
	return slices.ContainsFunc(call.Losses, func(loss sdk.Loss) bool {
		return loss.Command == w.Command && slices.ContainsFunc(loss.Files, isIt)
	})
}
