//go:build grammars

package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/hookhost/hookhost/sdk/options"
)

// A cloudTool is a program whose help is compared with a pack.
type cloudTool struct {
	pack, program string
	// pages are the arguments that print the help of its globals, and of the verbs that the pack holds.
	pages []string
	// option finds one in a page: its letter, its name, and its value if it takes one.
	option *regexp.Regexp
	// foreign are the pack's options and verbs that are not in this help: those of the pack's other
	// programs, of other versions, and hidden aliases.
	foreign string
}

var (
	kubectlHelpOption = regexp.MustCompile(`(?m)^ +(?:-(\w), )?--([\w-]+)=(?:false|true|(.+)):$`)
	cobraHelpOption   = regexp.MustCompile(`(?m)^ {2,6}(?:-(\w), )?--([\w-]+)( \S+)?(?:  |$)`)
	tofuHelpOption    = regexp.MustCompile(`(?m)^  ()-([\w-]+)(?:=(?:true|false)|([= ]\S+))?`)
	awsHelpOption     = regexp.MustCompile(`(?m)^ +()\[--([\w-]+)( <value>)?[ \]]`)
	// overstruckLetter is how a manual page makes a letter bold.
	overstruckLetter = regexp.MustCompile(".\b")
)

func helpPagesFor(verbs, ending string) []string {
	var pages []string
	for verb := range strings.SplitSeq(verbs, ",") {
		pages = append(pages, verb+" "+ending)
	}
	return pages
}

var cloudTools = []cloudTool{
	{
		pack: "kubectl", program: "kubectl", option: kubectlHelpOption,
		pages:   append(helpPagesFor(",delete,drain,apply,replace,scale,set image", "--help"), "options"),
		foreign: "adm as-user-extra vmodule",
	},
	{
		pack: "helm", program: "helm", option: cobraHelpOption,
		pages:   helpPagesFor(",uninstall,push,upgrade,install", "--help"),
		foreign: "cm-push",
	},
	{
		pack: "terraform", program: "tofu", option: tofuHelpOption,
		pages:   helpPagesFor(",plan,apply,state rm,state push,workspace delete,force-unlock", "-help"),
		foreign: "env",
	},
	{
		pack: "docker", program: "docker", option: cobraHelpOption,
		pages: helpPagesFor(",volume rm,volume prune,system prune,stack rm,service rm,push,manifest push", "--help"),
		// These are Podman's and nerdctl's.
		foreign: `connection url n namespace machine kube artifact root runroot runtime storage-driver storage-opt
			cgroup-manager events-backend tmpdir identity module authfile creds digestfile format
			compression-format retry retry-delay`,
	},
	{
		pack: "compose", program: "docker-compose", option: cobraHelpOption,
		pages: helpPagesFor(",down,push", "--help"),
		// These are docker's own, and come before "compose".
		foreign: "c context H host config l log-level tlscacert tlscert tlskey compose",
	},
	{
		pack: "restic", program: "restic", option: cobraHelpOption,
		pages: helpPagesFor(",forget,prune,rewrite", "--help"),
	},
	{
		pack: "aws", program: "aws", option: awsHelpOption,
		pages: helpPagesFor("s3 rm,s3 rb,s3 sync", "help"),
	},
}

// A cloudPack is what this test reads of a pack.
type cloudPack struct {
	Options options.Grammar
	Rule    []struct{ Verbs []string }
}

func readCloudPack(t *testing.T, name string) cloudPack {
	text, err := os.ReadFile("packs/" + name + ".toml")
	if err != nil {
		t.Fatal(err)
	}
	var p cloudPack
	if err := toml.Unmarshal(text, &p); err != nil {
		t.Fatal(err)
	}
	return p
}

// askCloudTool runs a program with no settings or credentials.
func askCloudTool(t *testing.T, program, args string, env ...string) string {
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(program, "is not on PATH")
	}
	cmd := exec.Command(program, strings.Fields(args)...)
	cmd.Env = append(env, "PATH="+os.Getenv("PATH"), "HOME="+t.TempDir(), "MANPAGER=cat")
	cmd.Env = append(cmd.Env, "AWS_EC2_METADATA_DISABLED=true")
	output, err := cmd.CombinedOutput()
	if len(output) == 0 && err != nil {
		t.Fatalf("%s %s: %v", program, args, err)
	}
	return overstruckLetter.ReplaceAllString(string(output), "")
}

func TestCloudOptionsAreAsTheirHelpSays(t *testing.T) {
	for _, tool := range cloudTools {
		t.Run(tool.pack, func(t *testing.T) {
			grammar := readCloudPack(t, tool.pack).Options
			shown := strings.Fields(tool.foreign)
			for _, page := range tool.pages {
				for _, match := range tool.option.FindAllStringSubmatch(askCloudTool(t, tool.program, page), -1) {
					spellings := strings.Fields(match[1] + " " + match[2])
					shown = append(shown, spellings...)
					for _, spelling := range spellings {
						expectCloudOption(t, grammar, spelling, match[3] != "")
					}
				}
			}
			for _, spelling := range regexp.MustCompile(`[\w-]+`).FindAllString(string(grammar), -1) {
				if !slices.Contains(shown, spelling) {
					t.Errorf("%s is not in the help", spelling)
				}
			}
		})
	}
}

func expectCloudOption(t *testing.T, grammar options.Grammar, spelling string, showsValue bool) {
	_, needsValue := grammar.Lookup(spelling)
	mayHaveValue := slices.Contains(strings.Fields(string(grammar)), spelling+"?")
	if needsValue != showsValue && !mayHaveValue {
		t.Errorf("%s takes a value: %t in the help, %t in the pack", spelling, showsValue, needsValue)
	}
}

func TestCloudVerbsAreInTheirHelp(t *testing.T) {
	for _, tool := range cloudTools {
		if tool.program == "aws" {
			continue
		}
		t.Run(tool.pack, func(t *testing.T) {
			var help strings.Builder
			for _, page := range tool.pages {
				help.WriteString(askCloudTool(t, tool.program, page))
			}
			words := regexp.MustCompile(`[\w-]+`).FindAllString(help.String()+tool.foreign, -1)
			for _, verb := range readCloudPack(t, tool.pack).verbs() {
				for first := range strings.SplitSeq(verb[0], "|") {
					if !slices.Contains(words, first) {
						t.Errorf("%s is not in the help", first)
					}
				}
			}
		})
	}
}

func (p cloudPack) verbs() [][]string {
	var verbs [][]string
	for _, r := range p.Rule {
		for _, verb := range r.Verbs {
			verbs = append(verbs, strings.Fields(verb))
		}
	}
	return verbs
}

// Each operation that the pack names in full must be one of a service that it names with it.
func TestAWSCompletesTheOperationsOfItsPack(t *testing.T) {
	complete := func(line string) []string {
		return strings.Fields(askCloudTool(t, "aws_completer", "", "COMP_LINE="+line))
	}
	for _, verb := range readCloudPack(t, "aws").verbs() {
		if verb[0] == "*" {
			continue
		}
		var offered []string
		for services := range strings.SplitSeq(verb[0], "|") {
			names := []string{services}
			if prefix, isGlob := strings.CutSuffix(services, "*"); isGlob {
				names = complete("aws " + prefix)
			}
			for _, name := range names {
				offered = append(offered, complete("aws "+name+" ")...)
			}
		}
		for operation := range strings.SplitSeq(verb[1], "|") {
			if !strings.Contains(operation, "*") && !slices.Contains(offered, operation) {
				t.Errorf("%s has no %s", verb[0], operation)
			}
		}
	}
}
