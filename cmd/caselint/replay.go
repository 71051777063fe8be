package main

import (
	"github.com/spf13/cobra"

	"caselint/internal/gc"
	"caselint/internal/load"
	"caselint/internal/replay"
)

func newReplayCommand() *cobra.Command {
	var o replay.Options
	var loader load.Loader
	var interactive bool
	cmd := &cobra.Command{
		Use:   "replay MODEL LOG",
		Short: "Run an event log on a model, and show what happens",
		Long: `Run a log on a model. One instance gives a timeline, and many give a summary.

LOG is JSON Lines, a JSON array of events, a scenario in JSON or YAML, or an execution history
that Maestro exported. It may be gzipped, and - is standard input.

The exit status is 1 if an event is rejected or an expectation fails, or if an instance with no
expectation ends stuck or faulted. It is 2 if any line of the log cannot be read.`,
		Example: `  caselint replay claim.case.yaml denied.scenario.json
  caselint replay claim.case.yaml production.jsonl.gz --case 4711
  caselint replay claim.case.yaml --interactive`,
		Args: func(cmd *cobra.Command, args []string) error {
			fewest := 2
			if interactive {
				fewest = 1
			}
			return takes("a MODEL and a LOG, or a MODEL and --interactive", fewest, 2)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if o.Model, err = loader.Model(cmd.Context(), args[0]); err != nil {
				return err
			}
			o.In, o.Out, o.Err = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
			if len(args) == 2 {
				o.Log = args[1]
			}
			if interactive {
				return replay.Interact(cmd.Context(), o)
			}
			gc.Replaying.Set()
			return statusOfRun(replay.Run(cmd.Context(), o))
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addJSONFlag(cmd, &o.JSON)
	flags.StringVar(&o.Case, "case", "", "replay only the instance with this `ID`")
	flags.BoolVarP(&interactive, "interactive", "i", false, "pick each input yourself, from the start or from the end of LOG")
	addLoaderFlags(cmd, &loader)
	cmd.MarkFlagsMutuallyExclusive("interactive", "format")
	return cmd
}
