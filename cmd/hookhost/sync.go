package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

func (a *app) syncCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "sync", Short: "Make a fresh clone ready: fetch, accept and compile what the lock pins", Args: cobra.NoArgs}
	m := a.askingManager(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		if err := m.Sync(a.interruptible()); err != nil {
			return err
		}
		a.scope(false).Link()
		if problems := m.Compile(); len(problems) > 0 {
			return errors.New(strings.Join(problems, "\n"))
		}
		a.say("Ready: %s", strings.Join(a.engine.Open(a.cwd, a.env).Names(), ", "))
		return nil
	}
	return cmd
}
