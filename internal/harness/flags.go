package harness

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Flags are those of `hookhost hook`.
type Flags struct {
	Dialect *Dialect
	Event   string // for payloads that name none
	User    bool   // the entry is the user's, not the project's
}

// ParseFlags returns the dialect, if the arguments name one, even with an
// error, since that decides the exit status.
func ParseFlags(args []string) (f Flags, err error) {
	name := ""
	for i := 0; i < len(args); i++ {
		flag, value, attached := strings.Cut(args[i], "=")
		if args[i] == "--user" {
			f.User = true
			continue
		}
		if flag != "--harness" && flag != "--event" {
			err = cmp.Or(err, fmt.Errorf("%.40q is not a flag of `hook`, which takes --harness, --event and --user", args[i]))
			continue
		}
		if !attached && i+1 < len(args) {
			i++
			value = args[i]
		}
		if flag == "--harness" {
			name = value
		} else {
			f.Event = value
		}
	}
	if name == "" {
		return f, errors.New("`hook` needs --harness, one of " + strings.Join(Names(), ", "))
	}
	d, unknown := Named(name)
	f.Dialect = d
	return f, cmp.Or(unknown, err)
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
