package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// releaseVersion is set by the linker in a release: -X main.releaseVersion=1.2.3.
var releaseVersion string

func version() string {
	if releaseVersion == "" {
		if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "(devel)" {
			return cmp.Or(build.Main.Version, "devel")
		}
	}
	return cmp.Or(releaseVersion, "devel")
}

func newVersionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  takes("no arguments", 0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "caselint %s (%s, %s/%s)\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
