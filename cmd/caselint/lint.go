package main

import (
	"strings"

	"github.com/spf13/cobra"

	"caselint/internal/config"
	"caselint/internal/lintrun"
	"caselint/internal/report"
)

func newLintCommand() *cobra.Command {
	var o lintrun.Options
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Check models, and prove that they can always finish",
		Long: `Check files, folders (default .), archives (.uis, .nupkg, .zip) or standard input (-).

A folder is searched for caseplan.json, caseplan.case, *.case.yaml, *.case.yml, *.bpmn and
*.bpmn20.xml, honouring .gitignore. A file that you name is recognised by its content.`,
		Example: `  caselint lint
  caselint lint claim.case.yaml --witness-dir witnesses
  caselint lint --changed-since origin/main --format github --format sarif=caselint.sarif`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			o.Paths, o.Version = paths, version()
			o.Stdin, o.Stdout, o.Stderr = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			failed, err := lintrun.Run(cmd.Context(), o)
			return statusOfRun(!failed, err)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVarP(&o.Formats, "format", "f", nil, "write `FORMAT[=FILE]`; repeatable: "+strings.Join(report.FormatNames(), ", "))
	flags.StringVar(&o.FailOn, "fail-on", "error", "exit 1 on findings of this `LEVEL` or above: "+strings.Join(lintrun.FailOnNames(), ", "))
	flags.IntVar(&o.MaxWarnings, "max-warnings", -1, "exit 1 on more than `N` warnings; -1 for no limit")
	addSettingsFlags(cmd, &o.Settings)
	flags.IntVar(&o.MaxStates, "max-states", 0, "give up verifying a model after `N` states")
	flags.BoolVar(&o.NoReduce, "no-reduce", false, "explore every state, with no reductions")
	flags.StringVar(&o.WitnessDir, "witness-dir", "", "save each witness as a scenario in `DIR`")
	flags.BoolVar(&o.Fix, "fix", false, "make the repairs that keep a model's meaning")
	flags.BoolVar(&o.Diff, "diff", false, "print those repairs as a patch, and change nothing")
	flags.StringVar(&o.Baseline, "baseline", "", "leave out the findings that `FILE` holds")
	flags.BoolVar(&o.UpdateBaseline, "update-baseline", false, "record the present findings in the baseline")
	flags.StringVar(&o.ChangedSince, "changed-since", "", "report only the findings introduced since the branch left git's `REF`")
	flags.BoolVarP(&o.Watch, "watch", "w", false, "check again whenever a file changes")
	flags.StringVar(&o.StdinFilename, "stdin-filename", "", "treat standard input as the file at `PATH`")
	completeFlag(cmd, "format", report.FormatNames())
	completeFlag(cmd, "fail-on", lintrun.FailOnNames())
	return cmd
}

// addSettingsFlags adds the flags that decide which rules are on.
func addSettingsFlags(cmd *cobra.Command, s *lintrun.Settings) {
	flags := cmd.Flags()
	flags.StringVarP(&s.Config, "config", "c", "", "use the config `FILE`, not the nearest "+config.Name)
	flags.BoolVar(&s.NoConfig, "no-config", false, "use no config file")
	flags.StringVar(&s.Preset, "preset", "", "use the preset `NAME`: "+strings.Join(config.PresetNames(), ", "))
	flags.StringArrayVar(&s.Rules, "rule", nil, "set a rule's level, as `RULE=LEVEL`; repeatable")
	completeFlag(cmd, "preset", config.PresetNames())
}

// completeFlag offers the shell a flag's values.
func completeFlag(cmd *cobra.Command, name string, values []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)))
}
