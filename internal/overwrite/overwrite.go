// Package overwrite keeps a slip on the command line, such as a flag whose file was left out, from costing a person's work.
package overwrite

import (
	"fmt"
	"os"
	"path/filepath"

	"caselint/internal/config"
	"caselint/parse"
)

// Check refuses an output file that exists and is one of the inputs or, by its name, a model or a config.
func Check(output string, inputs ...string) error {
	target, err := os.Stat(output)
	if err != nil || !target.Mode().IsRegular() {
		return nil
	}
	refuse := func(what string) error {
		return fmt.Errorf("writing %s would overwrite %s; name another file", output, what)
	}
	switch {
	case parse.IsModelName(output):
		return refuse("a model")
	case config.IsConfigName(filepath.Base(output)):
		return refuse("a config")
	}
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, target) {
			return refuse("an input")
		}
	}
	return nil
}
