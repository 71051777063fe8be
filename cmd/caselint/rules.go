package main

import (
	"github.com/spf13/cobra"

	"caselint/internal/config"
	"caselint/internal/lintrun"
	"caselint/internal/report"
)

func newRulesCommand() *cobra.Command {
	var settings lintrun.Settings
	var format string
	formats := []string{"text", "json"}
	cmd := &cobra.Command{
		Use:   "rules",
		Short: "List the rules, with the levels that they have in this folder",
		Args:  takes("no arguments", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			here, err := settings.ConfigOf(settings.Finder(), config.Name)
			switch {
			case err != nil:
				return err
			case format == "text":
				return report.RuleTable(cmd.OutOrStdout(), here)
			case format == "json":
				return report.RuleJSON(cmd.OutOrStdout(), here)
			default:
				return lintrun.Unknown("format", format, formats)
			}
		},
	}
	cmd.Flags().StringVarP(&format, "format", "f", "text", "write `FORMAT`: text or json")
	completeFlag(cmd, "format", formats)
	addSettingsFlags(cmd, &settings)
	return cmd
}
