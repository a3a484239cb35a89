//go:build grammars

package main

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// askForgeClient returns a verb's help. The variables keep the client from looking for a newer version.
func askForgeClient(t *testing.T, program, verb string) string {
	quiet := strings.Fields("GH_NO_UPDATE_NOTIFIER=1 GLAB_CHECK_UPDATE=false GLAB_SEND_TELEMETRY=false DO_NOT_TRACK=1")
	return askCloudTool(t, program, verb+" --help", quiet...)
}

// spelledOut returns "repo archive" and "repo rename" for "repo archive|rename".
// A word with a star is about an operand, and ends the verb.
func spelledOut(verb []string) []string {
	if len(verb) == 0 || strings.Contains(verb[0], "*") {
		return []string{""}
	}
	var all []string
	for first := range strings.SplitSeq(verb[0], "|") {
		for _, rest := range spelledOut(verb[1:]) {
			all = append(all, strings.TrimSpace(first+" "+rest))
		}
	}
	return all
}

// A verb that doesn't exist gets the help of the word before it.
func TestForgeVerbsExist(t *testing.T) {
	for _, program := range []string{"gh", "glab"} {
		t.Run(program, func(t *testing.T) {
			for _, verb := range readCloudPack(t, program).verbs() {
				for _, words := range spelledOut(verb) {
					parent := words[:strings.LastIndexByte(words, ' ')]
					help := askForgeClient(t, program, words)
					if help == askForgeClient(t, program, parent) || strings.Contains(help, "nknown command") {
						t.Errorf("%s has no verb %s", program, words)
					}
				}
			}
		})
	}
}

func TestForgeOptionsOfGHAreAsItsHelpSays(t *testing.T) {
	// These are switches of one verb, and take a value with another.
	ambiguous := []string{"c", "d", "f", "p", "template", "u", "user"}
	p := readCloudPack(t, "gh")
	var shown []string
	for _, verb := range p.verbs() {
		for _, words := range spelledOut(verb) {
			for _, match := range cobraHelpOption.FindAllStringSubmatch(askForgeClient(t, "gh", words), -1) {
				for spelling := range strings.FieldsSeq(match[1] + " " + match[2]) {
					shown = append(shown, spelling)
					if !slices.Contains(ambiguous, spelling) {
						expectCloudOption(t, p.Options, spelling, match[3] != "")
					}
				}
			}
		}
	}
	for _, spelling := range regexp.MustCompile(`[\w-]+`).FindAllString(string(p.Options), -1) {
		if !slices.Contains(shown, spelling) {
			t.Errorf("%s is not in the help", spelling)
		}
	}
}
