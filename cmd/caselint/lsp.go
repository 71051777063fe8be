package main

import (
	"errors"

	"github.com/spf13/cobra"

	"caselint/internal/lsp"
)

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server, on standard input and output",
		Args:  takes("no arguments", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), version())
			if errors.Is(err, lsp.ErrNoShutdown) {
				return exitFailed // as the protocol asks
			}
			return err
		},
	}
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it")
	return cmd
}
