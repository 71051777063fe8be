// Package lintrun carries out the lint command: it finds configs and models, checks them, applies
// fixes, baselines and --changed-since, and writes the reports.
package lintrun

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/config"
	"caselint/internal/report"
	"caselint/lint"
	"caselint/rules"
	"caselint/rules/catalog"
)

// Options are the command's arguments and flags, as the user wrote them.
type Options struct {
	Paths         []string
	StdinFilename string
	Settings

	Formats     []string // NAME, or NAME=FILE
	FailOn      string
	MaxWarnings int // negative for no limit
	WitnessDir  string

	Baseline       string
	UpdateBaseline bool
	ChangedSince   string
	Fix, Diff      bool
	Watch          bool

	Version        string
	Stdin          io.Reader
	Stdout, Stderr io.Writer
}

// Settings are the flags that choose a config or overrule it.
type Settings struct {
	Config    string
	NoConfig  bool
	Preset    string
	Rules     []string // NAME=LEVEL
	MaxStates int
	NoReduce  bool
}

// Finder returns a new finder of the configs that the flags choose.
func (s Settings) Finder() *config.Finder {
	return &config.Finder{Path: s.Config, Disabled: s.NoConfig}
}

// ConfigOf returns the config of the model at a path, with the flags laid over it.
func (s Settings) ConfigOf(finder *config.Finder, path string) (*lint.Config, error) {
	c, err := finder.For(path)
	if err != nil {
		return nil, err
	}
	if s.Preset != "" {
		var ok bool
		if c.Preset, ok = rules.ParsePreset(s.Preset); !ok {
			return nil, Unknown("preset", s.Preset, config.PresetNames())
		}
	}
	switch {
	case s.MaxStates < 0:
		return nil, errors.New("--max-states must be positive")
	case s.MaxStates > 0:
		c.MaxStates = s.MaxStates
	}
	c.NoReduce = s.NoReduce
	if len(s.Rules) > 0 {
		c.Levels, err = s.levelsOver(c.Levels, finder)
	}
	return c, err
}

func (s Settings) levelsOver(configured map[string]rules.Severity, finder *config.Finder) (map[string]rules.Severity, error) {
	levels := map[string]rules.Severity{}
	maps.Copy(levels, configured)
	for _, setting := range s.Rules {
		name, word, _ := strings.Cut(setting, "=")
		if catalog.Find(name) == nil && !finder.Defines(name) {
			return nil, Unknown("rule", name, catalog.Names())
		}
		var ok bool
		if levels[name], ok = rules.ParseSeverity(word); !ok {
			return nil, fmt.Errorf("--rule %s: write %s=LEVEL, with off, info, warning or error", setting, name)
		}
	}
	return levels, nil
}

// Unknown is the error for a word of the command line that is not one of those known.
func Unknown(what, word string, known []string) error {
	return fmt.Errorf("unknown %s %q; %s", what, word, config.Suggest(word, known))
}

// FailOnNames lists the values of --fail-on.
func FailOnNames() []string { return []string{"error", "warning", "info", "never"} }

// output is one report to write.
type output struct {
	report.Format
	file string // "" for the terminal
}

func (o *Options) readsStdin() bool { return slices.Contains(o.Paths, "-") }

// validate fills in defaults and refuses flags that cannot work together.
func (o *Options) validate() error {
	if len(o.Paths) == 0 {
		o.Paths = []string{"."}
		if o.StdinFilename != "" {
			o.Paths = []string{"-"}
		}
	}
	for _, conflict := range []struct {
		holds   bool
		message string
	}{
		{o.StdinFilename != "" && !o.readsStdin(), "--stdin-filename names standard input, so give - as the path"},
		{o.readsStdin() && o.Watch, "--watch cannot watch standard input"},
		{o.Watch && (o.Fix || o.UpdateBaseline), "--watch cannot be used with --fix or --update-baseline, which write files while you edit"},
		{o.UpdateBaseline && o.Baseline == "", "--update-baseline needs --baseline FILE"},
		{o.UpdateBaseline && o.ChangedSince != "", "--update-baseline records all findings, so it cannot be used with --changed-since"},
		{o.NoConfig && o.Config != "", "--config and --no-config cannot be used together"},
	} {
		if conflict.holds {
			return errors.New(conflict.message)
		}
	}
	if !slices.Contains(FailOnNames(), o.FailOn) {
		return Unknown("--fail-on level", o.FailOn, FailOnNames())
	}
	return nil
}

// outputs reads the --format flags. If they all name files, the terminal still gets the text.
func (o *Options) outputs() ([]output, error) {
	var outputs []output
	formats, taken := report.Formats(), map[string]bool{}
	for _, flag := range o.Formats {
		name, file, hasFile := strings.Cut(flag, "=")
		if file == "-" {
			file, hasFile = "", false
		} else if file != "" && !os.IsPathSeparator(file[len(file)-1]) {
			file = filepath.Clean(file)
		}
		at := slices.Index(report.FormatNames(), name)
		switch {
		case at < 0:
			return nil, Unknown("format", name, report.FormatNames())
		case hasFile && file == "":
			return nil, fmt.Errorf("--format %s names no file", flag)
		case taken[file] && file == "":
			return nil, fmt.Errorf("only one format can go to standard output; write --format %s=FILE", name)
		case taken[file]:
			return nil, fmt.Errorf("two formats cannot both go to %s", file)
		}
		taken[file] = true
		outputs = append(outputs, output{formats[at], file})
	}
	if !taken[""] {
		outputs = append(outputs, output{Format: formats[0]})
	}
	return outputs, nil
}
