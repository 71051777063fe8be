// Package baseline records the findings that a team has accepted for now, so that only new ones are reported.
//
// An entry names a file, a rule and an element, never a line or a message, so reformatting a model
// changes nothing. It also names the model itself, by which it follows a file that was moved.
package baseline

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/atomicfile"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse/text"
	"caselint/parse/tree"
	"caselint/rules"
)

// version is that of the file format. It rises only if older releases would misread a file.
const version = 1

// Baseline is a set of accepted findings.
type Baseline struct {
	Version int `json:"version"`
	// Files is keyed by the path from the baseline's own folder.
	Files map[string]*File `json:"files"`

	path string
}

// File holds the accepted findings of one model.
type File struct {
	Model    string  `json:"model"` // [lint.File.Identity]
	Findings []Entry `json:"findings"`
}

// Entry accepts a number of findings of one rule on one element, up to a severity.
type Entry struct {
	Rule     string `json:"rule"`
	Element  string `json:"element"`
	Severity string `json:"severity"`
	Count    int    `json:"count"`
}

// New returns an empty baseline that will be saved at a path.
func New(path string) *Baseline {
	return &Baseline{Version: version, Files: map[string]*File{}, path: path}
}

// Load reads a baseline. Keys that it does not know are left to later releases.
func Load(path string) (*Baseline, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	source, problem := text.Decode(path, data)
	if problem != nil {
		return nil, fmt.Errorf("%s is not a baseline: %s", path, problem.Message)
	}
	b := &Baseline{path: path}
	err = json.Unmarshal([]byte(source.Text), b)
	switch {
	case b.Version > version:
		return nil, fmt.Errorf("%s is a baseline of version %d, and this caselint reads version %d: upgrade caselint", path, b.Version, version)
	case err != nil:
		return nil, explain(source, err)
	case b.Version < 1 || b.Files == nil:
		return nil, fmt.Errorf(`%s is not a baseline: it lacks "version" or "files"`, path)
	}
	maps.DeleteFunc(b.Files, func(_ string, file *File) bool { return file == nil })
	return b, nil
}

// explain places a fault of decoding, and words it without Go's types.
func explain(source *model.Source, err error) error {
	problem := model.Problem{Message: err.Error(), Help: "restore it, or delete it and run --update-baseline"}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		problem.Span.Start, problem.Message = int32(wrong.Offset), fmt.Sprintf("%q cannot be this %s", wrong.Field, wrong.Value)
	} else if _, problems := tree.JSON(source); len(problems) > 0 {
		problem = problems[0]
	}
	return fmt.Errorf("%s is not a baseline: line %d: %s; %s", source.Path, source.Position(problem.Span.Start).Line, problem.Message, problem.Help)
}

// Save writes the baseline.
func (b *Baseline) Save() error {
	data, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(b.path, append(data, '\n'))
}

// Record accepts the report's findings. Files that it does not cover keep their entries, as long as they exist.
func (b *Baseline) Record(report *lint.Report) {
	for key := range b.moves(report) {
		delete(b.Files, key)
	}
	if len(report.Errors) == 0 {
		maps.DeleteFunc(b.Files, func(key string, _ *File) bool { return b.isGone(key) })
	}
	for _, file := range report.Files {
		key := b.keyOf(file)
		if delete(b.Files, key); len(file.Findings) > 0 {
			b.Files[key] = &File{Model: file.Identity, Findings: EntriesOf(file)}
		}
	}
}

// Apply takes the accepted findings out of a report. It returns how many that it accepts are no longer found.
func (b *Baseline) Apply(report *lint.Report) (mended int) {
	for key, file := range b.moves(report) {
		mended += Subtract(file, b.Files[key].Findings)
	}
	for _, file := range report.Files {
		if accepted := b.Files[b.keyOf(file)]; accepted != nil {
			mended += Subtract(file, accepted.Findings)
		}
	}
	return mended
}

// moves pairs each entry whose file is gone with a file that has no entry and holds a model of the same identity.
// Many models share the default one of their modeller, so files of the same name are paired first.
func (b *Baseline) moves(report *lint.Report) map[string]*lint.File {
	type likeness struct{ model, name string }
	candidates, checked := map[likeness][]*lint.File{}, map[string]bool{}
	for _, file := range report.Files {
		key := b.keyOf(file)
		if checked[key] = true; b.Files[key] == nil && file.Identity != "" && len(file.Findings) > 0 {
			for _, like := range []likeness{{file.Identity, filepath.Base(key)}, {file.Identity, ""}} {
				candidates[like] = append(candidates[like], file)
			}
		}
	}
	gone := slices.DeleteFunc(slices.Sorted(maps.Keys(b.Files)), func(key string) bool { return checked[key] || !b.isGone(key) })
	moves, taken := map[string]*lint.File{}, map[*lint.File]bool{}
	for _, nameOf := range []func(string) string{filepath.Base, func(string) string { return "" }} {
		for _, key := range gone {
			like := likeness{b.Files[key].Model, nameOf(key)}
			for ; moves[key] == nil && len(candidates[like]) > 0; candidates[like] = candidates[like][1:] {
				if file := candidates[like][0]; !taken[file] {
					moves[key], taken[file] = file, true
				}
			}
		}
	}
	return moves
}

func (b *Baseline) keyOf(file *lint.File) string {
	return files.Relative(filepath.Dir(b.path), file.Path)
}

func (b *Baseline) isGone(key string) bool {
	if !filepath.IsAbs(key) {
		key = filepath.ToSlash(filepath.Join(filepath.Dir(b.path), key))
	}
	onDisk, _, _ := files.SplitArchive(key)
	_, err := os.Stat(onDisk)
	return err != nil
}

type tally struct {
	count    int
	severity rules.Severity
}

func tallyOf(file *lint.File) map[rules.Key]tally {
	tallies := map[rules.Key]tally{}
	for i := range file.Findings {
		f := &file.Findings[i]
		key := rules.Key{Rule: f.Rule, Element: f.Element}
		tallies[key] = tally{tallies[key].count + 1, max(tallies[key].severity, f.Severity)}
	}
	return tallies
}

// EntriesOf returns the entries that accept a file's findings, in an order that does not depend on its layout.
func EntriesOf(file *lint.File) (entries []Entry) {
	for key, t := range tallyOf(file) {
		entries = append(entries, Entry{Rule: key.Rule, Element: key.Element, Severity: t.severity.String(), Count: t.count})
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(strings.Compare(a.Rule, b.Rule), strings.Compare(a.Element, b.Element))
	})
	return entries
}

// Subtract takes accepted findings out of a file, and returns how many of those are no longer found.
// If an element has more findings of a rule than were accepted, or a graver one, all stay, as none can be told to be the old one.
func Subtract(file *lint.File, accepted []Entry) (mended int) {
	found, known := tallyOf(file), map[rules.Key]bool{}
	for _, entry := range accepted {
		key := rules.Key{Rule: entry.Rule, Element: entry.Element}
		severity, _ := rules.ParseSeverity(entry.Severity)
		known[key] = found[key].count <= entry.Count && found[key].severity <= severity
		mended += max(0, entry.Count-found[key].count)
	}
	before := len(file.Findings)
	file.Findings = slices.DeleteFunc(file.Findings, func(f lint.Finding) bool { return known[rules.Key{Rule: f.Rule, Element: f.Element}] })
	file.Known += before - len(file.Findings)
	return mended
}
