package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"caselint/internal/load"
	"caselint/internal/overwrite"
	"caselint/internal/suite"
	"caselint/internal/view"
)

func newTestCommand() *cobra.Command {
	o := suite.Options{Loader: &load.Loader{}}
	var generate, diagram string
	cmd := &cobra.Command{
		Use:   "test [PATH...]",
		Short: "Run scenarios as tests, and report what they cover",
		Long: `Run scenario files, or those in folders (default .): *.scenario.json and *.scenario.yaml.
Then report the stages, tasks, rules, guard outcomes, flows and handlers that no scenario covers.

With --generate DIR, the one argument is a model, and scenarios that cover it are written to DIR.`,
		Example: `  caselint test
  caselint test scenarios --min-coverage 90 --junit results.xml
  caselint test --generate scenarios claim.case.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if cmd.Flags().Changed("generate") {
				if len(args) != 1 || generate == "" {
					return errors.New("write it as: caselint test --generate DIR MODEL")
				}
				m, err := o.Loader.Model(cmd.Context(), args[0])
				if err != nil {
					return err
				}
				return suite.Generate(cmd.Context(), m, generate, cmd.OutOrStdout())
			}
			if suite.IsScenarioName(o.JUnit) {
				return fmt.Errorf("--junit takes the file to write, and %s is the name of a scenario", o.JUnit)
			}
			if err := overwrite.Check(o.JUnit, append(args, o.Model)...); err != nil {
				return err
			}
			o.Paths, o.Out = args, cmd.OutOrStdout()
			results, err := suite.Run(cmd.Context(), o)
			if results != nil && diagram != "" {
				err = errors.Join(err, view.SaveCoverage(diagram, results.Coverage))
			}
			return statusOfRun(err == nil && results.Passed, err)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.Run, "run", "", "run only the scenarios whose name or path matches `REGEXP`")
	flags.BoolVarP(&o.Verbose, "verbose", "v", false, "list every scenario, and all that is missed or unreachable")
	flags.Float64Var(&o.MinCoverage, "min-coverage", 0, "exit 1 if a model's coverage is below `PERCENT`")
	flags.BoolVar(&o.Update, "update", false, "record the present outcomes as the expectations")
	flags.StringVar(&generate, "generate", "", "write scenarios that cover a model into `DIR`")
	flags.StringVar(&o.Model, "model", "", "run every scenario on the model in `FILE`, whichever it names")
	flags.StringVarP(&o.Format, "format", "f", "text", "write `FORMAT`: "+strings.Join(suite.Formats(), ", "))
	flags.StringVar(&o.JUnit, "junit", "", "also write JUnit XML to `FILE`")
	flags.StringVar(&diagram, "diagram", "", "also draw the coverage in `FILE`: .html, .svg or .mmd")
	addLoaderFlags(cmd, o.Loader)
	completeFlag(cmd, "format", suite.Formats())
	for _, other := range []string{"run", "min-coverage", "update", "model", "format", "junit", "diagram"} {
		cmd.MarkFlagsMutuallyExclusive("generate", other)
	}
	return cmd
}
