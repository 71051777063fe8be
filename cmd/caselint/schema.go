package main

import (
	"github.com/spf13/cobra"

	"caselint/internal/schema"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "schema [plan|scenario|config]",
		Short:     "Print the JSON Schema of YAML plans (the default), scenarios or the config",
		Example:   "  caselint schema plan > plan.schema.json",
		Args:      takes("the name of one schema", 0, 1),
		ValidArgs: schema.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			return schema.Write(cmd.OutOrStdout(), append(args, "plan")[0])
		},
	}
}
