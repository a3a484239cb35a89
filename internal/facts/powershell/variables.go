package powershell

import (
	"strings"

	"github.com/hookhost/hookhost/internal/environ"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
)

// PowerShell refuses to assign to these variables, in any scope, and goes on with
// the next statement. So `$home = 'x'; Remove-Item $home` removes the real home.
const (
	// constants never change. $null takes any value, and keeps none.
	constants = `enabledexperimentalfeatures error executioncontext false host null pid psedition pshome psstyle
		psversiontable shellid true`
	// readOnly are those that `Set-Variable -Force` can change.
	readOnly = "consolefilename home iscoreclr islinux ismacos iswindows psculture psuiculture"
)

// withoutScope turns "script:name" into "name", since all scopes share one state here.
func withoutScope(name string) string {
	scope, rest, hasScope := strings.Cut(name, ":")
	if hasScope && text.Listed("global script local private variable", scope) {
		return rest
	}
	return name
}

// variable returns the values of a variable, by the name that the parser gives it.
func (ps *interpreter) variable(name string) []string {
	name = withoutScope(name)
	if values, ok := ps.variables[name]; ok {
		return values
	}
	if inEnvironment, ok := strings.CutPrefix(name, "env:"); ok {
		return []string{ps.getenv(inEnvironment)}
	}
	switch name {
	case "home":
		return []string{mark.Plain(ps.line.Ambient.Home())}
	case "pwd":
		return []string{ps.self.Dir}
	case "null":
		return nil
	case "true", "false":
		return []string{name}
	case "_", "psitem", "psscriptroot":
		return []string{mark.Unknown}
	}
	if isFixed(name) { // it is never empty
		return []string{mark.Unknown}
	}
	return []string{mark.Blank}
}

func isFixed(name string) bool { return text.Listed(constants, name) || text.Listed(readOnly, name) }

// getenv knows the variables of Windows on any system.
func (ps *interpreter) getenv(name string) string {
	if value, isSetByLine := environ.Env(ps.self.Env).Lookup(name); isSetByLine {
		return value
	}
	switch strings.ToUpper(name) {
	case "HOMEDRIVE": // alone it is the root, and before HOMEPATH it adds nothing
		return "/"
	case "USERPROFILE", "HOMEPATH":
		if home := ps.line.Ambient.Home(); home != "" {
			return mark.Plain(home)
		}
	case "TEMP", "TMP":
		return ps.line.Ambient.Temp()[0]
	}
	return ps.self.Getenv(name)
}

func (ps *interpreter) assign(name string, values []string) {
	name = withoutScope(name)
	delete(ps.settled, name)
	delete(ps.tables, name)
	if inEnvironment, ok := strings.CutPrefix(name, "env:"); ok {
		ps.self.Setenv(inEnvironment, strings.Join(values, " "))
	} else if !isFixed(name) {
		ps.variables[name] = values
	}
}

func (i invocation) setVariable() []string {
	name := strings.ToLower(i.parameters.text("name"))
	if text.Listed(readOnly, name) && i.parameters.isOn("force") {
		i.ps.variables[name] = i.in.values
	} else {
		i.ps.assign(name, i.in.values)
	}
	return nil
}

func (i invocation) setAlias() []string {
	i.ps.aliases[strings.ToLower(i.parameters.text("name"))] = strings.Join(i.in.values, " ")
	return nil
}

// environment returns what listing a path such as Env: or Env:PATH gives, if it is one.
func (i invocation) environment() (values []string, isEnvironment bool) {
	drive, name, hasDrive := strings.Cut(i.parameters.text("path"), ":")
	if !hasDrive || !strings.EqualFold(drive, "env") {
		return nil, false
	}
	name = strings.Trim(name, `\/*`)
	if name == "" {
		return []string{i.p.Environment()}, true
	}
	return []string{i.p.Environment(name)}, true
}
