// Lockfile is an example policy. It refuses to install packages with another
// manager than the one whose lock file the project has.
package main

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/hookhost/hookhost/sdk"
)

var lockFiles = []struct{ name, manager string }{
	{"package-lock.json", "npm"}, {"pnpm-lock.yaml", "pnpm"}, {"yarn.lock", "yarn"}, {"bun.lock", "bun"}, {"bun.lockb", "bun"},
}

var policy = sdk.Policy{
	Name:    "lockfile",
	Version: "0.1.0",
	Doc:     "Packages are installed with the manager that owns the lock file.",
	Rules:   []sdk.Rule{{ID: "manager", Stance: sdk.Deny, Description: "Installing with another package manager"}},
	Grants:  []string{"read:**/{package-lock.json,pnpm-lock.yaml,yarn.lock,bun.lock,bun.lockb}"},
	Routes:  []sdk.Route{{Programs: []string{"npm", "pnpm", "yarn", "bun"}}},
	Judge: func(call *sdk.Call) error {
		for _, cmd := range call.Commands {
			if !installs(cmd) {
				continue
			}
			managers, err := owners(call, cmd.Dir)
			if err != nil {
				return err
			}
			if len(managers) > 0 && !slices.Contains(managers, cmd.Name) {
				call.Report("manager", cmd.Subject()+" would start a second lock file.", "This project uses "+managers[0]+"; use that.")
			}
		}
		return nil
	},
}

func installs(cmd sdk.Command) bool {
	if !slices.Contains([]string{"npm", "pnpm", "yarn", "bun"}, cmd.Name) || cmd.Is(cmd.Name, "-g") || cmd.Is(cmd.Name, "--global") {
		return false
	}
	verb := slices.IndexFunc(cmd.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	if verb < 0 {
		return cmd.Name == "yarn" && len(cmd.Args) == 0
	}
	return slices.Contains([]string{"install", "i", "add", "ci"}, cmd.Args[verb])
}

// owners returns the managers of the nearest lock files at or above dir.
func owners(call *sdk.Call, dir string) (managers []string, err error) {
	for ; ; dir = path.Dir(dir) {
		for _, file := range lockFiles {
			switch _, err := call.ReadFile(path.Join(dir, file.name), 0, 1); {
			case err == nil:
				managers = append(managers, file.manager)
			case errors.Is(err, sdk.ErrRefused) && dir != ".": // it is outside the project
				return nil, nil
			case !errors.Is(err, sdk.ErrMissing):
				return nil, err
			}
		}
		if len(managers) > 0 || dir == "." {
			return managers, nil
		}
	}
}

func init() { sdk.Register(policy) }
func main() {}
