// Refuser is a third-party plugin that refuses the program which its config names.
package main

import "github.com/hookhost/hookhost/sdk"

func init() {
	sdk.Register(sdk.Policy{
		Name: "refuser", Version: "1.0.0", Rules: []sdk.Rule{{ID: "program", Stance: sdk.Deny}},
		Configure: func(p *sdk.Policy, config *sdk.Config) {
			message := config.String("message")
			p.Routes = []sdk.Route{{Programs: []string{config.String("program")}}}
			p.Judge = func(call *sdk.Call) error {
				call.Report("program", message, "")
				return nil
			}
		},
	})
}

func main() {}
