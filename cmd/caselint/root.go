package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "caselint",
		Short: "Lint, verify and replay Maestro case plans and BPMN",
		Long: `caselint checks Maestro case plans and BPMN processes. It proves that a model can
always finish, or shows the run that cannot.

Exit status: 0 fine; 1 findings, or a failed replay or test; 2 could not run.`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		newLintCommand(),
		newReplayCommand(),
		newTestCommand(),
		newDiffCommand(),
		newViewCommand(),
		newRulesCommand(),
		newExplainCommand(),
		newInitCommand(),
		newLSPCommand(),
		newSchemaCommand(),
		newVersionCommand(),
	)
	refuseUnknownShells(root)
	return root
}

// refuseUnknownShells mends cobra's command, which would print its help with status 0, for the shell to run.
func refuseUnknownShells(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error {
			return errors.New("completion takes the name of a shell: bash, zsh, fish or powershell")
		}
	}
}
