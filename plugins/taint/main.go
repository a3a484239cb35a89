// Taint is the built-in policy that fences a session once it has read the web
// or a secret.
package main

import (
	"slices"

	"github.com/hookhost/hookhost/plugins/internal/glob"
	"github.com/hookhost/hookhost/sdk"
	"github.com/hookhost/hookhost/sdk/secret"
)

// The labels. Each one's value names its source.
const (
	untrusted  = "untrusted"
	secretRead = "secret"
	approved   = "approved:" // and a rule
)

var policy = sdk.Policy{
	Name:   "taint",
	Doc:    "A session that has read the web or a secret is fenced.",
	Grants: []string{sdk.GrantContent, sdk.GrantRedact},
	Rules: []sdk.Rule{
		{ID: "code", Stance: sdk.Ask, Description: "Changing the project's existing files after reading the web"},
		{ID: "executes", Stance: sdk.Deny, Description: "Writing what runs later (build, CI, infrastructure) after reading the web"},
		{ID: "tests", Stance: sdk.Ask, Description: "Writing tests after reading the web"},
		{ID: "credentials", Stance: sdk.Deny, Description: "Writing credentials after reading the web"},
		{ID: "memory", Stance: sdk.Deny, Description: "Writing what later sessions trust after reading the web"},
		{ID: "publish", Stance: sdk.Deny, Description: "Publishing after reading the web or a secret"},
		{ID: "leak", Stance: sdk.Deny, Description: "Reaching another host after reading a secret"},
		{ID: "secret-read", Stance: sdk.Observe, Description: "Reading a secret path at all"},
		{ID: "undeclared", Stance: sdk.Observe, Description: "A tool that no list names"},
	},
	Configure: configure,
}

type settings struct {
	trusted, untrustedHosts       glob.List
	secrets, public, docs         glob.List
	sourceTools, memories, others glob.List
	fences                        []fence
	secretFencesWrites            bool
}

func configure(p *sdk.Policy, config *sdk.Config) {
	paths := func(key string, defaults []string) glob.List {
		return glob.Anywhere(slices.Concat(defaults, glob.Read(config, key))...)
	}
	names := func(key string, defaults []string) glob.List { return slices.Concat(defaults, glob.Read(config, key)) }
	s := settings{
		trusted: names("trusted_domains", trustedDomains), untrustedHosts: names("untrusted_hosts", nil),
		secrets: paths("secret_paths", secretPaths), public: paths("public_paths", publicPaths), docs: paths("doc_paths", docPaths),
		sourceTools: names("source_tools", sourceTools), memories: names("memory_tools", memoryTools), others: names("known_tools", knownTools),
		secretFencesWrites: config.Bool("secret_fences_writes"),
	}
	for _, f := range fences {
		s.fences = append(s.fences, fence{f.rule, f.what, glob.Anywhere(f.anywhere...), glob.Anywhere(f.inProject...), glob.Anywhere(f.named...)})
	}
	held, after := []string{untrusted, secretRead}, []sdk.Event{sdk.After}
	p.Routes = []sdk.Route{
		{Reads: s.secrets},
		{URLs: true},
		{Kinds: []sdk.Kind{sdk.KindMCP, sdk.KindOther}},
		{Tools: slices.Concat(s.sourceTools, s.memories)},
		{Labels: held, Writes: []string{"**"}},
		{Labels: held, GitVerbs: sdk.PublishingVerbs()},
		{Labels: held, Programs: publisherNames()},
		{Events: after, Approved: true},
		{Events: after, Reads: s.secrets, Content: true},
	}
	p.Judge = s.judge
}

func (s settings) judge(call *sdk.Call) error {
	w := walk{settings: s, Call: call, quiet: call.Event == sdk.After, sources: map[string]string{}}
	for _, key := range []string{untrusted, secretRead} {
		if label, ok := call.Label(key); ok {
			w.sources[key], w.lastSource = label.Value, max(w.lastSource, label.Order)
		}
	}
	w.run()
	if call.Event != sdk.After {
		return nil
	}
	for _, rule := range call.Approved {
		call.SetLabel(sdk.Label{Key: approved + rule})
	}
	if w.showsSecret && call.Content != nil {
		for _, span := range secret.Find(call.Content.Output) {
			call.Mask(span.Start, span.End)
		}
	}
	return nil
}

func init() { sdk.Register(policy) }
func main() {}
