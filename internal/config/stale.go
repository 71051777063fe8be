package config

import (
	"fmt"
	"path/filepath"
	"slices"

	"caselint/lint"
	"caselint/lint/files"
	"caselint/parse"
	"caselint/rules"
	"caselint/rules/suppress"
)

// Stale reports the suppressions in config files that a run over some paths has shown to be needless:
// it checked every model that they apply to, and none needed them.
func (f *Finder) Stale(paths []string, report *lint.Report) (findings []lint.Finding) {
	if len(report.Errors) > 0 {
		return nil
	}
	needed := map[*lint.Suppression]bool{}
	for _, file := range report.Files {
		for _, s := range file.Needed {
			needed[s] = true
		}
	}
	for _, config := range f.inUse() {
		idle := slices.DeleteFunc(slices.Clone(config.suppressions), func(s *suppression) bool { return needed[&s.Suppression] })
		level := config.For(Name).Level(suppress.Stale)
		if len(idle) == 0 || level == rules.Off {
			continue
		}
		for _, s := range f.fullyChecked(config, idle, paths, report) {
			findings = append(findings, lint.NewFinding(config.source, s.staleDiagnostic(), level))
		}
	}
	return findings
}

// fullyChecked keeps the suppressions for which the report lacks no model.
func (f *Finder) fullyChecked(config *located, idle []*suppression, paths []string, report *lint.Report) []*suppression {
	if slices.ContainsFunc(paths, func(path string) bool { return filepath.IsLocal(files.Relative(f.absolute(path), config.folder)) }) {
		return idle
	}
	checked, met := map[string]bool{}, map[*suppression]bool{}
	for _, file := range report.Files {
		path, _, _ := files.SplitArchive(file.Path)
		path = f.pathFrom(config, path)
		checked[path] = true
		for _, s := range idle {
			met[s] = met[s] || s.files.include(path)
		}
	}
	idle = slices.DeleteFunc(idle, func(s *suppression) bool { return !met[s] })
	_, err := files.Walk(config.folder, func(path string, isFolder bool) bool {
		if len(idle) == 0 || !isFolder && !parse.IsModelName(path) {
			return false
		}
		if path = f.pathFrom(config, path); config.ignore.match(path) {
			return false
		}
		if !isFolder && !checked[path] {
			idle = slices.DeleteFunc(idle, func(s *suppression) bool { return s.files.include(path) })
		}
		return isFolder
	})
	if err != nil {
		return nil
	}
	return idle
}

func (s *suppression) staleDiagnostic() *rules.Diagnostic {
	where := "those files"
	if s.Element != "" {
		where = fmt.Sprintf("any element %q", s.Element)
	}
	return &rules.Diagnostic{
		Rule: suppress.Stale, Span: s.span, Element: s.Element,
		Message: fmt.Sprintf("%s finds nothing in %s, so this suppression is not needed", s.Rule, where),
		Help:    "remove the suppression, or correct its `element` or `files`",
	}
}
