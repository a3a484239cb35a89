package main

import "github.com/spf13/cobra"

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "verify", Short: "For CI: fail unless every pin matches and loads, and the config is valid", Args: cobra.NoArgs}
	m := a.manager(cmd)
	offline := cmd.Flags().Bool("offline", false, "download nothing")
	strict := cmd.Flags().Bool("strict", false, "fail on warnings too")
	a.jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		r := m.Verify(a.interruptible(), *offline, *strict)
		if !a.report(r) {
			a.warnAll(r.Warnings)
			for _, problem := range r.Problems {
				a.complain("error", oneLine(problem))
			}
			if r.OK {
				a.say("ok: %s verified", count(len(r.Plugins), "plugin"))
			}
		}
		if !r.OK {
			return exitStatus(1)
		}
		return nil
	}
	return cmd
}
