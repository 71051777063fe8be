package suite

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"caselint/lint/files"
	"caselint/parse"
	"caselint/parse/eventlog"
	"caselint/scenario"
)

// IsScenarioName reports whether a search of a folder takes a file of this name for a scenario.
func IsScenarioName(path string) bool {
	name := strings.ToLower(path)
	return strings.HasSuffix(name, ".scenario.json") || strings.HasSuffix(name, ".scenario.yaml") || strings.HasSuffix(name, ".scenario.yml")
}

// gather reads the scenarios that are asked for, and groups them by model.
func (s *suite) gather(ctx context.Context, match *regexp.Regexp) error {
	models, err := s.find()
	if err != nil {
		return err
	}
	if len(s.tests) == 0 {
		return fmt.Errorf("found no *.scenario.json or *.scenario.yaml file in %s; 'caselint test --generate DIR MODEL' writes some", strings.Join(s.Paths, ", "))
	}
	inParallel(ctx, s.tests, (*test).read)
	s.tests = slices.DeleteFunc(s.tests, func(t *test) bool { return !match.MatchString(t.name()) && !match.MatchString(t.path) })
	if len(s.tests) == 0 {
		return fmt.Errorf("no scenario's name or path matches --run %q", s.Run)
	}
	groups := map[string]*group{}
	soleModels := map[string]string{}
	for _, t := range s.tests {
		if path := s.modelOf(t, soleModels); path != "" {
			key := absolute(path)
			if groups[key] == nil {
				groups[key] = s.newGroup(ctx, path)
			}
			t.group = groups[key]
			t.group.tests = append(t.group.tests, t)
		}
	}
	if s.Run == "" && s.Model == "" {
		s.untested = slices.DeleteFunc(models, func(path string) bool { return groups[absolute(path)] != nil })
	}
	return nil
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// find lists the scenario files, each once, and returns the models that lie among them.
func (s *suite) find() (models []string, err error) {
	if len(s.Paths) == 0 {
		s.Paths = []string{"."}
	}
	seen := map[string]bool{}
	for _, root := range s.Paths {
		found := []string{root}
		info, err := os.Stat(root)
		switch {
		case err != nil:
			return nil, fmt.Errorf("cannot read %s: %w", root, errors.Unwrap(err))
		case info.IsDir():
			found, err = files.Walk(root, func(path string, isFolder bool) bool {
				return isFolder || IsScenarioName(path) || parse.IsModelName(filepath.Base(path))
			})
			if err != nil {
				return nil, err
			}
		case parse.IsModelName(filepath.Base(root)):
			return nil, fmt.Errorf("%s is a model; name scenario files or their folder, or write scenarios with --generate DIR", root)
		}
		for _, path := range found {
			switch key := absolute(path); {
			case seen[key]:
			case parse.IsModelName(filepath.Base(path)):
				seen[key], models = true, append(models, path)
			default:
				seen[key], s.tests = true, append(s.tests, &test{path: path})
			}
		}
	}
	return models, nil
}

func (t *test) read() {
	var data []byte
	if data, t.err = files.Read(t.path); t.err == nil {
		t.file = eventlog.ParseScenario(t.path, data)
		t.err = t.file.Err()
	}
}

// modelOf returns the path of a test's model: the one given, the one that it names, or the only one in its folder.
func (s *suite) modelOf(t *test, soleModels map[string]string) string {
	folder := filepath.Dir(t.path)
	switch {
	case s.Model != "":
		return s.Model
	case t.file != nil && t.file.Scenario.Model != "":
		return resolve(folder, t.file.Scenario.Model)
	case t.err != nil:
		return ""
	}
	if _, known := soleModels[folder]; !known {
		soleModels[folder] = soleModel(folder)
	}
	if soleModels[folder] == "" {
		t.err = fmt.Errorf(`%s names no model; add "model": "PATH", from its own folder, or pass --model`, t.path)
	}
	return soleModels[folder]
}

// ModelPath returns the path of a scenario's model: the one that it names, or else the only one in its folder, or "".
func ModelPath(scenarioPath, named string) string {
	if named == "" {
		return soleModel(filepath.Dir(scenarioPath))
	}
	return resolve(filepath.Dir(scenarioPath), named)
}

// resolve follows a scenario's path to its model, which may have been written on another system.
func resolve(folder, model string) string {
	if model = filepath.FromSlash(strings.ReplaceAll(model, `\`, "/")); filepath.IsAbs(model) {
		return model
	}
	return filepath.Join(folder, model)
}

func soleModel(folder string) string {
	entries, _ := os.ReadDir(folder) // a folder that cannot be listed offers no model
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return !parse.IsModelName(entry.Name()) })
	if len(entries) != 1 {
		return ""
	}
	return filepath.Join(folder, entries[0].Name())
}

func (s *suite) newGroup(ctx context.Context, path string) *group {
	g := &group{path: path, load: sync.OnceValues(func() (*scenario.Coverage, error) {
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe could block for ever
			return nil, fmt.Errorf("cannot read %s: it is not a file", path)
		}
		m, err := s.Loader.Model(ctx, path)
		if err != nil {
			return nil, err
		}
		return scenario.NewCoverage(m), nil
	})}
	s.groups = append(s.groups, g)
	return g
}
