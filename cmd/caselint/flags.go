package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"caselint/internal/config"
	"caselint/internal/load"
)

// statusOfRun turns a run that did not pass into exit status 1.
func statusOfRun(passed bool, err error) error {
	if err == nil && !passed {
		return exitFailed
	}
	return err
}

// takes checks the number of a command's arguments, and says what they are if it is wrong.
func takes(what string, fewest, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < fewest || len(args) > most {
			return fmt.Errorf("%s takes %s; see '%s --help'", cmd.Name(), what, cmd.CommandPath())
		}
		return nil
	}
}

// addLoaderFlags adds the flags that bear on how a model runs.
func addLoaderFlags(cmd *cobra.Command, loader *load.Loader) {
	flags := cmd.Flags()
	flags.StringVar(&loader.ErrorPrecedence, "error-precedence", "", "look for an error's handler in this `ORDER`: innermost (default) or subprocess-first")
	flags.StringArrayVar(&loader.Called, "called", nil, "take called processes from the BPMN `FILE`; repeatable")
	flags.StringVarP(&loader.Configs.Path, "config", "c", "", "use the config `FILE`, not the nearest "+config.Name)
	flags.BoolVar(&loader.Configs.Disabled, "no-config", false, "use no config file")
	completeFlag(cmd, "error-precedence", load.Precedences())
}

// jsonFormat is a --format flag whose values are text and json.
type jsonFormat struct{ isJSON *bool }

func addJSONFlag(cmd *cobra.Command, isJSON *bool) {
	cmd.Flags().VarP(jsonFormat{isJSON}, "format", "f", "write `FORMAT`: text or json")
	completeFlag(cmd, "format", []string{"text", "json"})
}

func (jsonFormat) Type() string { return "string" }

func (f jsonFormat) String() string {
	if *f.isJSON {
		return "json"
	}
	return "text"
}

func (f jsonFormat) Set(name string) error {
	if *f.isJSON = name == "json"; !*f.isJSON && name != "text" {
		return errors.New("the formats are text and json")
	}
	return nil
}
