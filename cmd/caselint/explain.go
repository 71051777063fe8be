package main

import (
	"github.com/spf13/cobra"

	"caselint/internal/lintrun"
	"caselint/internal/report"
	"caselint/rules/catalog"
)

func newExplainCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "explain RULE",
		Short:   "Say what a rule reports and why, with examples",
		Example: "  caselint explain required-stage-exit-uncaught",
		Args:    takes("the name of one rule", 1, 1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return catalog.Names(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			rule := catalog.Find(args[0])
			if rule == nil {
				return lintrun.Unknown("rule", args[0], catalog.Names())
			}
			return report.Explain(cmd.OutOrStdout(), rule)
		},
	}
}
