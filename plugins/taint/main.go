// Taint is the built-in policy that fences a session once it has read the web
// or a secret.
//
// A web page may hold instructions, so after reading one an agent is kept from
// writing what runs or is trusted later. A secret may be passed on, so after
// reading one it is kept from reaching other hosts. The page or the secret is
// called a source, and a label of the session remembers the latest of each kind.
package main

import (
	"slices"

	"github.com/hookhost/hookhost/sdk"
)

// The session's labels.
const (
	webLabel    = "untrusted" // its value names the page that was read
	secretLabel = "secret"    // its value names the secret that was read
	// unconfirmedLabel lists the secrets that were likely read. It counts as secretLabel does.
	unconfirmedLabel = "unconfirmed"
	// approvedLabel, followed by a rule's id, says that the user approved a call that the rule asked about.
	approvedLabel = "approved:"
)

// labelOf returns a label to set. Those about what an agent has read are that agent's own.
// A page can't give orders through a boolean or a number, but a secret can leak through one.
func labelOf(key, value string) sdk.Label {
	label := sdk.Label{Key: key, Value: value}
	switch key {
	case webLabel:
		label.Travels = sdk.WithText
	case secretLabel, unconfirmedLabel:
		label.Travels = sdk.WithResult
	}
	return label
}

// longestLabel is the size at which the host cuts a label's value.
const longestLabel = 1024

// The brief says with these when a rule begins to hold.
const (
	webLead     = "after web reads:"
	secretLead  = "after secret reads:"
	afterEither = "after web or secret reads:"
	afterBoth   = "after web and secret reads:"
)

var policy = sdk.Policy{
	Name:     "taint",
	Doc:      "A session that has read the web or a secret is fenced.",
	Grants:   []string{sdk.GrantContent, sdk.GrantNamed, sdk.GrantRedact, sdk.GrantContext},
	Requires: []string{"travels"},
	Rules: []sdk.Rule{
		{
			ID:          "code",
			Stance:      sdk.Ask,
			Description: "Changing the project's existing files after reading the web",
			BriefLead:   webLead,
			Brief:       "code edits",
		},
		{
			ID:          "executes",
			Stance:      sdk.Deny,
			Description: "Writing what runs later (build, CI, infrastructure) after reading the web",
			BriefLead:   webLead,
			Brief:       "build/CI edits",
		},
		{
			ID:          "tests",
			Stance:      sdk.Ask,
			Description: "Writing tests after reading the web",
			BriefLead:   webLead,
			Brief:       "test edits",
		},
		{
			ID:          "credentials",
			Stance:      sdk.Deny,
			Description: "Writing credentials after reading the web",
			BriefLead:   webLead,
			Brief:       "key edits",
		},
		{
			ID:          "memory",
			Stance:      sdk.Deny,
			Description: "Writing what later sessions trust after reading the web",
			BriefLead:   webLead,
			Brief:       "AGENTS.md edits",
		},
		{
			ID:          "publish",
			Stance:      sdk.Deny,
			Description: "Publishing after reading the web or a secret",
			BriefLead:   afterEither,
			Brief:       "publishing",
		},
		{
			ID:          "leak",
			Stance:      sdk.Deny,
			Description: "Reaching another host after reading a secret",
			BriefLead:   secretLead,
			Brief:       "network use",
		},
		{
			ID:          "carry",
			Stance:      sdk.Deny,
			Firm:        true,
			Description: "Sending out the value of a secret that was read",
			Brief:       "sending secrets",
		},
		{ID: "embed", Stance: sdk.Ask, Description: "Putting a secret that was read where git would keep it"},
		{ID: "mask", Stance: sdk.Deny, Description: "Writing the mask back over a secret that it hid"},
		{
			ID:          "secret-read",
			Stance:      sdk.Observe,
			Description: "Reading a secret path at all",
			Brief:       "reading secrets",
		},
		{
			ID:          "undeclared",
			Stance:      sdk.Observe,
			Description: "A tool that no list names",
			Brief:       "unlisted tools",
		},
	},
	Keys: []sdk.ConfigKey{
		{Name: "trusted_domains", Direction: sdk.Loosens, Description: "Hosts that set no label"},
		{Name: "untrusted_hosts", Direction: sdk.Tightens, Description: "Hosts that always set one"},
		{Name: "untrusted_comments", Direction: sdk.Tightens, Description: "Issues and comments are untrusted"},
		{Name: "untrusted_browser", Direction: sdk.Tightens, Description: "A browser tool's page is untrusted"},
		{Name: "secret_paths", Direction: sdk.Tightens, Description: "Globs of further secret paths"},
		{Name: "public_paths", Direction: sdk.Loosens, Description: "Exceptions to the secret paths"},
		{Name: "doc_paths", Direction: sdk.Loosens, Description: "What the rule code leaves alone"},
		{Name: "source_tools", Direction: sdk.Tightens, Description: "Tools that read the web"},
		{Name: "memory_tools", Direction: sdk.Tightens, Description: "Tools that save memories"},
		{Name: "known_tools", Direction: sdk.Loosens, Description: "Tools that are not undeclared"},
		{Name: "secret_fences_writes", Direction: sdk.Tightens, Description: "A secret fences writes too"},
		{Name: "fine_rules", Description: "The gravest cases move to rules of their own"},
	},
	Configure: configure,
}

// fineRules take the gravest cases from "executes", "publish" and "leak", so that
// a config can hold those cases and only log the rest.
var fineRules = []sdk.Rule{
	{
		ID:          "privileged",
		Stance:      sdk.Ask,
		Description: "Writing CI, a git hook or a start-up file after reading untrusted text",
		BriefLead:   webLead,
		Brief:       "CI/git hook/shell rc edits",
	},
	{
		ID:          "new-remote",
		Stance:      sdk.Ask,
		Description: "Pushing to a new remote after reading untrusted text",
		BriefLead:   webLead,
		Brief:       "pushes to new remotes",
	},
	{
		ID:          "way-out",
		Stance:      sdk.Ask,
		Description: "Any way out after reading both untrusted text and a secret",
		BriefLead:   afterBoth,
		Brief:       "any way out",
	},
	{
		ID:          "send",
		Stance:      sdk.Deny,
		Description: "A line that itself sends a secret to a host",
		Brief:       "sending secrets",
	},
}

func configure(p *sdk.Policy, config *sdk.Config) {
	s := readSettings(config)
	if s.hasFineRules {
		p.Rules = slices.Concat(p.Rules, fineRules)
	}
	p.Routes = s.routes()
	p.Judge = s.judge
}

func (s *settings) judge(call *sdk.Call) error {
	w := newWalk(s, call)
	w.run()
	if w.hasRun {
		w.watchStrays()
		w.settle()
		for _, rule := range call.Approved {
			call.SetLabel(sdk.Label{Key: approvedLabel + rule})
		}
		return nil
	}
	w.foresee()
	w.followFlows()
	w.followPrinters()
	w.findCarried()
	w.findEmbedded()
	if call.Content != nil {
		s.keepSecrets(call)
	}
	return nil
}

func init() { sdk.Register(policy) }
func main() {}
