package powershell

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/hookhost/hookhost/internal/facts/effect"
	"github.com/hookhost/hookhost/internal/facts/effect/mark"
	"github.com/hookhost/hookhost/internal/text"
)

// A cmdlet is a row of PowerShell's own commands.
type cmdlet struct {
	name string
	// aliases are in lower case, and separated by spaces.
	aliases string
	// positional lists the parameters that bare arguments bind to, in order.
	positional string
	// takesPipedPaths says that without -Path it takes its paths from its input.
	takesPipedPaths bool
	// does records what it does, and returns its output.
	does func(invocation) []string
}

func cmdlets() []cmdlet {
	type do = invocation
	return []cmdlet{
		{name: "Get-Content", aliases: "gc cat type", positional: "path", takesPipedPaths: true, does: do.show},
		{name: "Import-Csv", aliases: "ipcsv", positional: "path", does: do.show},
		{name: "Format-Hex", aliases: "fhx", positional: "path", does: do.show},
		{name: "Select-String", aliases: "sls", positional: "pattern path", does: do.search},

		{name: "Set-Content", aliases: "sc", positional: "path value", does: do.write},
		{name: "Add-Content", aliases: "ac", positional: "path value", does: do.append},
		{name: "Clear-Content", aliases: "clc", positional: "path", takesPipedPaths: true, does: do.write},
		{name: "Out-File", positional: "path encoding", does: do.write},
		{name: "Tee-Object", aliases: "tee", positional: "path", does: do.tee},
		{name: "Export-Csv", aliases: "epcsv", positional: "path", does: do.export},
		{name: "New-Item", aliases: "ni", positional: "path", does: do.create},
		{name: "mkdir", aliases: "md", positional: "path", does: do.makeDirs},
		{
			name:            "Remove-Item",
			aliases:         "ri rm del erase rd rmdir",
			positional:      "path",
			takesPipedPaths: true,
			does:            do.remove,
		},
		{
			name:            "Copy-Item",
			aliases:         "cpi cp copy",
			positional:      "path destination",
			takesPipedPaths: true,
			does:            do.copy,
		},
		{
			name:            "Move-Item",
			aliases:         "mi mv move",
			positional:      "path destination",
			takesPipedPaths: true,
			does:            do.move,
		},
		{name: "Rename-Item", aliases: "rni ren", positional: "path newname", does: do.rename},
		{name: "Compress-Archive", positional: "path destinationpath", takesPipedPaths: true, does: do.compress},

		{name: "Get-ChildItem", aliases: "gci ls dir", positional: "path filter", does: do.children},
		{name: "Get-Item", aliases: "gi", positional: "path", does: do.ownPaths},
		{name: "Resolve-Path", aliases: "rvpa", positional: "path", does: do.ownPaths},
		{name: "Get-Command", aliases: "gcm", positional: "path", does: do.ownPaths},
		{name: "Join-Path", positional: "path childpath...", takesPipedPaths: true, does: do.joinPath},
		{name: "Split-Path", positional: "path", takesPipedPaths: true, does: do.splitPath},
		{name: "Set-Location", aliases: "sl cd chdir", positional: "path", does: do.setLocation},
		{name: "Push-Location", aliases: "pushd", positional: "path", does: do.pushLocation},
		{name: "Pop-Location", aliases: "popd", does: do.popLocation},
		{name: "Get-Location", aliases: "gl pwd", does: do.location},

		{name: "Set-Variable", aliases: "set sv", positional: "name value", does: do.setVariable},
		{name: "New-Variable", aliases: "nv", positional: "name value", does: do.setVariable},
		{name: "Set-Alias", aliases: "sal", positional: "name value", does: do.setAlias},
		{name: "New-Alias", aliases: "nal", positional: "name value", does: do.setAlias},

		{name: "Write-Output", aliases: "write echo", positional: "value", does: do.passOn},
		{name: "Out-String", does: do.passOn},
		{name: "Write-Host", positional: "value", does: do.nothing},
		{name: "Out-Null", does: do.discard},

		{name: "Invoke-WebRequest", aliases: "iwr", positional: "uri", does: do.fetch},
		{name: "Invoke-RestMethod", aliases: "irm", positional: "uri", does: do.fetch},
		{name: "Start-BitsTransfer", positional: "uri outfile", does: do.fetch},
		{name: "Invoke-Expression", aliases: "iex", positional: "command", does: do.evaluate},
		{name: "Start-Process", aliases: "saps start", positional: "path argumentlist", does: do.start},

		// These are listed so that a policy sees them under one spelling.
		{name: "Format-Volume", does: do.nothing},
		{name: "Clear-Disk", does: do.nothing},
	}
}

// cmdletIndex is built on first use, since most starts of hookhost never need it.
var cmdletIndex struct {
	once   sync.Once
	byName map[string]cmdlet
}

// cmdletNamed finds a cmdlet by a name in lower case, which may begin with its module.
func cmdletNamed(name string) (cmdlet, bool) {
	cmdletIndex.once.Do(func() {
		cmdletIndex.byName = map[string]cmdlet{}
		for _, row := range cmdlets() {
			for spelling := range strings.FieldsSeq(strings.ToLower(row.name) + " " + row.aliases) {
				cmdletIndex.byName[spelling] = row
			}
		}
	})
	row, ok := cmdletIndex.byName[name[strings.LastIndexByte(name, '\\')+1:]]
	return row, ok
}

// An invocation is one use of a cmdlet.
type invocation struct {
	ps         *interpreter
	p          *effect.Process
	parameters parameters
	// in holds -Value, if that is given, in place of the pipeline's values.
	in pipe
	// paths is -Path, expanded.
	paths []string
}

// invoke lists a cmdlet's process, and records what it does.
func (ps *interpreter) invoke(p *effect.Process, row cmdlet, bound parameters, in pipe) []string {
	p.List()
	if bound.isOn("whatif") {
		return nil
	}
	if row.takesPipedPaths && !bound.given("path") {
		bound["path"] = in.values
	}
	if bound.given("value") {
		in.values = bound["value"]
	}
	return row.does(invocation{ps: ps, p: p, parameters: bound, in: in, paths: ps.paths(bound["path"])})
}

// path returns a parameter as one path.
func (i invocation) path(parameter string) string { return i.ps.path(i.parameters.text(parameter)) }

func (invocation) nothing() []string { return nil }

func (i invocation) passOn() []string { return i.in.values }

func (i invocation) discard() []string {
	i.ps.line.Unseen(i.in.start)
	return nil
}

func (i invocation) fetch() []string {
	address := cmp.Or(i.parameters.text("uri"), mark.Unknown)
	i.p.Reach(address)
	i.p.Load(i.path("infile"))
	i.p.SendFile(i.path("infile"), address)
	i.p.Send(strings.Join(i.in.values, ""), address)
	i.p.WriteText(cmp.Or(i.path("outfile"), i.path("destination")), mark.Download, false)
	return []string{mark.Download}
}

func (i invocation) evaluate() []string {
	code := cmp.Or(i.parameters.text("command"), strings.Join(i.in.values, "\n"))
	if strings.HasPrefix(code, mark.Download) {
		i.p.RunsDownload()
		return nil
	}
	return i.ps.statements(i.ps.parse(code))
}

func (i invocation) start() []string {
	args := text.SplitQuoted(i.parameters.text("argumentlist"), " ")
	child := i.p.Child(slices.Concat([]string{i.parameters.text("path")}, args))
	i.ps.program(child.In(i.p.Abs(i.path("workingdirectory"))), nil)
	return nil
}
