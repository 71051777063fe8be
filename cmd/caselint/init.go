package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"caselint/internal/config"
	"caselint/internal/term"
)

func newInitCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a commented " + config.Name,
		Args:  takes("at most one folder", 0, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			path, err := config.Init(append(args, ".")[0])
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), "Wrote", term.Safe(path))
			}
			return err
		},
	}
}
