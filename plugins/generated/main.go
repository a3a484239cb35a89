// Generated is the built-in policy against editing what a tool owns.
package main

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:   "generated",
	Doc:    "Generated files, generated regions and submodules are changed at their source.",
	Grants: []string{sdk.GrantTarget, sdk.GrantSubmodules},
	Rules: []sdk.Rule{
		{ID: "region", Stance: sdk.Deny, Description: "A change between a begin marker and its end marker"},
		{ID: "file", Stance: sdk.Deny, Description: "A change to a generated file"},
		{ID: "submodule", Stance: sdk.Deny, Description: "A write inside a submodule"},
	},
	Routes: []sdk.Route{{Writes: []string{"**"}, Ops: []sdk.Op{sdk.OpWrite, sdk.OpDelete}}},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		s := settings{paths: glob.Paths(config, "paths")}
		s.markers = append(config.Pairs("markers"), [2]string{"simt:begin", "simt:end"}, [2]string{"hookhost:begin", "hookhost:end"})
		for i, pair := range s.markers {
			if s.markers[i] = [2]string{bare(pair[0]), bare(pair[1])}; slices.Contains(s.markers[i][:], "") {
				config.Reject("markers", "holds a marker with no text")
			}
		}
		commands := config.Table("regenerate")
		for _, pattern := range commands.Keys() {
			glob.Check(commands, pattern, pattern)
			s.generators = append(s.generators, generator{glob.List{glob.Path(pattern)}, commands.String(pattern)})
		}
		p.Judge = s.judge
	},
}

type settings struct {
	markers    [][2]string
	paths      glob.List
	generators []generator
}

type generator struct {
	makes   glob.List
	command string
}

func (s settings) judge(call *sdk.Call) error {
	for _, w := range call.Writes {
		if w.Op != sdk.OpWrite && w.Op != sdk.OpDelete || strings.HasPrefix(w.Path, sdk.Unknown) {
			continue
		}
		command := ""
		if i := slices.IndexFunc(s.generators, func(g generator) bool { return g.makes.Match(w.Path) }); i >= 0 {
			command = s.generators[i].command
		}
		if w.Command != sdk.ByTool && isGenerator(call.Commands[w.Command], w, command) {
			continue
		}
		s.judgeWrite(call, w, command)
	}
	return nil
}

// isGenerator reports whether a write is the generator's own. A script that was
// on disk is taken for it, unless it only reworks the file and isn't so named.
func isGenerator(cmd sdk.Command, w sdk.Write, regenerate string) bool {
	for _, text := range append(slices.Clone(cmd.Via), cmd.Text) {
		if regenerate != "" && (strings.Contains(regenerate, text) && strings.Contains(text, ">") || strings.HasPrefix(text+" ", regenerate+" ")) {
			return true
		}
	}
	chain := strings.ToLower(strings.Join(cmd.Via, " "))
	named := slices.ContainsFunc([]string{"gen", "build", "update", "sync", "proto", "docs", "release", "version"}, func(word string) bool {
		return strings.Contains(chain, word)
	})
	return cmd.Stored && (named || !w.InPlace)
}

// judgeWrite takes a file that it can't read for one with nothing generated in
// it: a link that is replaced, say. An error would void the other writes' findings.
func (s settings) judgeWrite(call *sdk.Call, w sdk.Write, regenerate string) {
	subject, remedy := call.Subject(w.Command), "Change its source and run the generator."
	if regenerate != "" {
		remedy = "Change its source and run `" + regenerate + "`."
	}
	submodules, _ := call.Submodules(w.Path)
	for _, dir := range submodules {
		if path := absolute(call.Root, w.Path); strings.HasPrefix(path, absolute(call.Root, dir)+"/") {
			call.ReportFile("submodule", w.Path, subject+" writes `"+w.Path+"`, inside the submodule `"+dir+"`.",
				"Make the change in that project's own repository.")
			return
		}
	}
	if w.Op == sdk.OpDelete || w.Dir {
		return
	}
	generated := s.paths.Match(w.Path, w.Link)
	if !generated && w.Exists {
		head, _ := call.ReadFile(w.Path, 0, headerSize)
		generated = saysGenerated(w.Path, head)
		if generated && w.Command != sdk.ByTool && !w.InPlace && !w.LinesKnown && credits(head, call.Commands[w.Command].Name) {
			return // as in mockgen … > mock.go
		}
	}
	if generated {
		call.ReportFile("file", w.Path, subject+" changes `"+w.Path+"`, which is generated.", remedy)
	}
	if generated || !w.Exists {
		return
	}
	regions := s.regions(call, w.Path)
	if i := slices.IndexFunc(regions, func(r region) bool { return r.changedBy(w) }); i >= 0 {
		call.ReportFile("region", w.Path, subject+" changes the generated region that begins at line "+strconv.Itoa(regions[i].begin)+" of `"+w.Path+"`.",
			remedy+" An edit tool can change the lines outside it.")
	}
}

func absolute(root, path string) string {
	if path == "." {
		return root
	}
	if strings.HasPrefix(path, "/") || len(path) > 1 && path[1] == ':' {
		return path
	}
	return strings.TrimSuffix(root, "/") + "/" + path
}

func init() { sdk.Register(policy) }
func main() {}
