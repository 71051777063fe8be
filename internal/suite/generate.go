package suite

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/atomicfile"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/scenario"
)

// owner says who a file in the folder belongs to.
type owner int

const (
	nobody    owner = iota // there is no such file
	generator              // it is as it was generated for this model
	editor                 // it was generated for this model, and a person has edited it
	stranger
)

// Generate writes scenarios that cover a model into a folder. It replaces or removes only
// the files that it wrote for that model before, and that nobody has edited since.
func Generate(ctx context.Context, m *scenario.Model, folder string, out io.Writer) error {
	scenarios, err := m.Generate(ctx)
	if err != nil {
		return err
	}
	owners, err := owners(folder, m.Source.Path)
	if err != nil {
		return err
	}
	p := &timeline.Printer{Out: out, Style: term.For(out)}
	coverage := scenario.NewCoverage(m)
	for _, s := range scenarios {
		coverage.Check(s)
		s.Model = files.Relative(folder, m.Source.Path)
		name := freeName(files.Stem(absolute(m.Source.Path))+"."+strings.TrimSuffix(files.Slug(s.Name), "-"), owners)
		path := filepath.Join(folder, name)
		if owners[name] == editor {
			p.Line(0, p.Style.Warn, "kept     %s, which was edited; delete it to have it written again", path)
		} else {
			if err := atomicfile.Write(path, seal(s)); err != nil {
				return err
			}
			p.Line(0, nil, "wrote    %s", path)
		}
		owners[name] = stranger
	}
	for _, name := range slices.Sorted(maps.Keys(owners)) {
		if path := filepath.Join(folder, name); owners[name] == generator {
			if err := os.Remove(path); err != nil {
				return err
			}
			p.Line(0, nil, "removed  %s, which was generated and is no longer needed", path)
		}
	}
	measured := coverage.Report()
	p.Line(0, p.Style.Good, "%s  %s  coverage: %s", m.Source.Path, term.Count(len(scenarios), "scenario"), describeCoverage(measured))
	printMisses(p, measured, false)
	return nil
}

// owners tells who each scenario file in a folder belongs to, by its name in lower case, as some file systems compare names.
func owners(folder, modelPath string) (map[string]owner, error) {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read %s: %w", folder, errors.Unwrap(err))
	}
	found := map[string]owner{}
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		_, twice := found[name]
		if found[name] = stranger; twice || name != entry.Name() || !IsScenarioName(name) || !entry.Type().IsRegular() {
			continue
		}
		data, err := files.Read(filepath.Join(folder, name))
		if err != nil {
			return nil, err
		}
		switch s := &eventlog.ParseScenario(name, data).Scenario; {
		case s.Generated == "" || absolute(resolve(folder, s.Model)) != absolute(modelPath):
		case s.Generated == checksum(bytes.Replace(data, []byte(s.Generated), []byte(unsealed), 1)):
			found[name] = generator
		default:
			found[name] = editor
		}
	}
	return found, nil
}

// unsealed stands for the checksum in the text that it is computed of.
const unsealed = "-"

func seal(s *model.Scenario) []byte {
	s.Generated = unsealed
	s.Generated = checksum(eventlog.Format(s))
	return eventlog.Format(s)
}

// checksum overlooks line endings, which git may change.
func checksum(data []byte) string {
	sum := sha256.Sum256(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")))
	return hex.EncodeToString(sum[:8])
}

func freeName(slug string, owners map[string]owner) string {
	name := slug + ".scenario.json"
	for number := 2; owners[name] == stranger; number++ {
		name = fmt.Sprintf("%s-%d.scenario.json", slug, number)
	}
	return name
}
