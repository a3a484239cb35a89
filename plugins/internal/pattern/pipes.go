package pattern

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

// upstream returns each command whose output reaches this one through one pipe or several.
func (u *Use) upstream() []sdk.Command {
	commands := u.call.Commands
	isReached := make([]bool, len(commands))
	feeds := func(reader int) bool { return reader < len(commands) && isReached[reader] }
	var writers []sdk.Command
	for i, cmd := range slices.Backward(commands) {
		switch {
		case isSameCommand(cmd, u.Command):
			isReached[i] = true
		case cmd.Wraps && feeds(i+1): // as xargs, which reads the pipe for the command that it starts
			isReached[i] = true
		case slices.ContainsFunc(cmd.PipedTo, feeds):
			isReached[i] = true
			writers = append(writers, cmd)
		}
	}
	return writers
}

// isPipedFrom matches each such command's name and arguments, joined by spaces.
func (u *Use) isPipedFrom(line *regexp.Regexp) bool {
	return slices.ContainsFunc(u.upstream(), func(cmd sdk.Command) bool {
		return line.MatchString(strings.Join(slices.Concat([]string{cmd.Name}, cmd.Args), " "))
	})
}

func isSameCommand(a, b sdk.Command) bool { return a.Name == b.Name && slices.Equal(a.Args, b.Args) }

func (p Pattern) matchesPipe(u *Use) bool {
	if p.pipedFrom != nil && !u.isPipedFrom(p.pipedFrom) {
		return false
	}
	return p.unlessPipedFrom == nil || !u.isPipedFrom(p.unlessPipedFrom)
}
