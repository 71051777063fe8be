package lintrun

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"caselint/internal/atomicfile"
	"caselint/internal/term"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/parse/eventlog"
)

// writeWitnesses saves each witness as a scenario, which `caselint replay` and `caselint test` can run.
func (r *run) writeWitnesses(context.Context) error {
	if r.WitnessDir == "" {
		return nil
	}
	names, written := map[string]int{}, 0
	copies := map[string]string{} // the models that are in no file of their own, and where their copies go
	for finding := range r.report.Findings() {
		if finding.Witness == nil {
			continue
		}
		scenario := *finding.Witness
		scenario.Name, scenario.Model = finding.Message, files.Relative(r.WitnessDir, finding.File)
		if _, _, inArchive := files.SplitArchive(finding.File); inArchive || r.stdin != nil && r.StdinFilename == "" && finding.File == r.stdin.Path {
			if copies[finding.File] == "" {
				copies[finding.File] = unusedName(names, files.Stem(finding.File), ".model") // a name that no folder search finds
			}
			scenario.Model = copies[finding.File]
		}
		name := unusedName(names, strings.TrimSuffix(files.Stem(finding.File)+"."+files.Slug(finding.Rule)+"."+files.Slug(finding.Element), "."), ".scenario.json")
		if err := atomicfile.Write(filepath.Join(r.WitnessDir, name), eventlog.Format(&scenario)); err != nil {
			return err
		}
		written++
	}
	if written > 0 {
		r.notef("wrote %s to %s", term.Count(written, "scenario"), r.WitnessDir)
	}
	return r.copyModels(copies)
}

func (r *run) copyModels(copies map[string]string) error {
	var errs []error
	save := func(model lint.Input) {
		if name := copies[filepath.ToSlash(model.Path)]; name != "" {
			errs = append(errs, atomicfile.Write(filepath.Join(r.WitnessDir, name), model.Data))
		}
	}
	holders := map[string]bool{}
	for model := range copies {
		holder, _, _ := files.SplitArchive(model)
		holders[holder] = true
	}
	for _, in := range r.inputs {
		if holders[filepath.ToSlash(in.Path)] {
			errs = append(errs, lint.EachModel(in, save))
		}
	}
	return errors.Join(errs...)
}

// unusedName numbers the names that are asked for again. No stem holds an underscore.
func unusedName(uses map[string]int, stem, suffix string) string {
	if uses[stem+suffix]++; uses[stem+suffix] > 1 {
		return fmt.Sprintf("%s_%d%s", stem, uses[stem+suffix], suffix)
	}
	return stem + suffix
}
