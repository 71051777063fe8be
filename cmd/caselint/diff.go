package main

import (
	"github.com/spf13/cobra"

	"caselint/internal/compare"
	"caselint/internal/load"
	"caselint/internal/overwrite"
	"caselint/scenario"
)

func newDiffCommand() *cobra.Command {
	var o compare.Options
	var loader load.Loader
	cmd := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "Show what a change to a model does",
		Long: `List the elements that differ between two versions of a model, and look for a shortest
scenario that ends differently. The exit status is 1 if one is found.`,
		Example: `  caselint diff old/claim.case.yaml claim.case.yaml
  caselint diff <(git show main:claim.case.yaml) claim.case.yaml`,
		Args: takes("two models, OLD and NEW", 2, 2),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if err := overwrite.Check(o.Save, args...); err != nil {
				return err
			}
			if o.Old, err = loader.Model(cmd.Context(), args[0]); err != nil {
				return err
			}
			if o.New, err = loader.Model(cmd.Context(), args[1]); err != nil {
				return err
			}
			o.Out = cmd.OutOrStdout()
			differs, err := compare.Run(cmd.Context(), o)
			return statusOfRun(!differs, err)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	addJSONFlag(cmd, &o.JSON)
	flags.StringVar(&o.Save, "save", "", "write the scenario that ends differently to `FILE`")
	flags.IntVar(&o.MaxSteps, "max-steps", scenario.DefaultDiffSteps, "give up the search after trying `N` events")
	addLoaderFlags(cmd, &loader)
	return cmd
}
