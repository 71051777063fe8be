package main

import (
	"strings"

	"github.com/spf13/cobra"

	"caselint/internal/gc"
	"caselint/internal/load"
	"caselint/internal/view"
)

func newViewCommand() *cobra.Command {
	o := view.Options{Loader: &load.Loader{}}
	cmd := &cobra.Command{
		Use:   "view MODEL [LOG]",
		Short: "Draw a model, with its findings or with a replay",
		Long: `Draw a case plan or a BPMN model.

html is one file that needs no network. It marks the findings and steps through their runs.
svg is a picture, and mermaid is text that code hosts draw in pull requests.

With a LOG (- for standard input), show its replay or, if it has many instances, how often
each path was taken and where the instances stand.`,
		Example: `  caselint view claim.case.yaml -o claim.html
  caselint view claim.case.yaml events.jsonl -o traffic.html
  caselint view order.bpmn --format mermaid`,
		Args: takes("a MODEL, and perhaps a LOG", 1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			o.Model, o.Stdin, o.Stdout = args[0], cmd.InOrStdin(), cmd.OutOrStdout()
			if len(args) > 1 {
				o.Log = args[1]
				gc.Replaying.Set()
			}
			return view.Run(cmd.Context(), o)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&o.Output, "output", "o", "", "write to `FILE`, not to standard output")
	flags.StringVarP(&o.Format, "format", "f", "", "write `FORMAT`: "+strings.Join(view.Formats(), ", ")+" (default: by the file's ending, else html)")
	flags.StringVar(&o.Case, "case", "", "show only the instance with this `ID`, step by step")
	addLoaderFlags(cmd, o.Loader)
	completeFlag(cmd, "format", view.Formats())
	return cmd
}
