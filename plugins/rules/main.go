// Rules is the built-in policy that runs a team's own rules from its config.
package main

import (
	"slices"

	"github.com/hookhost/hookhost/sdk"
)

var policy = sdk.Policy{
	Name:   "rules",
	Doc:    "A team's own rules, written in hookhost.toml.",
	Grants: []string{sdk.GrantContent},
	Configure: func(p *sdk.Policy, config *sdk.Config) {
		var rules []rule
		for _, table := range config.Tables("rule") {
			r := readRule(table)
			if slices.ContainsFunc(rules, func(other rule) bool { return other.ID == r.ID }) {
				table.Reject("id", "is used by an earlier rule")
			}
			rules, p.Rules, p.Routes = append(rules, r), append(p.Rules, r.Rule), append(p.Routes, r.routes()...)
		}
		p.Judge = func(call *sdk.Call) error {
			for _, r := range rules {
				r.judge(call)
			}
			if call.Event == sdk.After || call.Event == sdk.Before {
				remember(call, rules)
			}
			return nil
		}
	},
}

func init() { sdk.Register(policy) }
func main() {}
