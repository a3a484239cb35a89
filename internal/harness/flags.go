package harness

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// ParseFlags reads the arguments of `hookhost hook`. It returns the dialect,
// if they name one, even with an error, since that decides the exit status.
func ParseFlags(args []string) (d *Dialect, event string, err error) {
	name := ""
	for i := 0; i < len(args); i++ {
		flag, value, attached := strings.Cut(args[i], "=")
		if flag != "--harness" && flag != "--event" {
			err = cmp.Or(err, fmt.Errorf("%.40q is not a flag of `hook`, which takes --harness and --event", args[i]))
			continue
		}
		if !attached && i+1 < len(args) {
			i++
			value = args[i]
		}
		if flag == "--harness" {
			name = value
		} else {
			event = value
		}
	}
	if name == "" {
		return nil, "", errors.New("`hook` needs --harness, one of " + strings.Join(Names(), ", "))
	}
	d, unknown := Named(name)
	return d, event, cmp.Or(unknown, err)
}

// Unguarded returns the tools that matter to a policy and that matches leaves out.
func (d *Dialect) Unguarded(matches func(tool string) bool) (missed []string) {
	for _, t := range d.tools {
		if name := strings.Fields(t.names)[0]; t.read != nil && name != "exec_command" && !matches(name) {
			missed = append(missed, name)
		}
	}
	return missed
}
