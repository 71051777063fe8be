package lintrun

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"caselint/internal/baseline"
	"caselint/internal/gitrev"
	"caselint/internal/term"
	"caselint/lint"
	"caselint/lint/files"
)

// applyBaseline takes the accepted findings out of the report, after accepting them all if asked to.
func (r *run) applyBaseline(context.Context) error {
	if r.Baseline == "" {
		return nil
	}
	accepted, err := baseline.Load(r.Baseline)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && r.UpdateBaseline:
		accepted = baseline.New(r.Baseline)
	case missing:
		return fmt.Errorf("%w; --update-baseline creates it", err)
	case err != nil:
		return err
	}
	if r.UpdateBaseline {
		accepted.Record(r.report)
		if err := accepted.Save(); err != nil {
			return err
		}
		r.notef("wrote %s", r.Baseline)
	}
	if mended := accepted.Apply(r.report); mended > 0 && r.ChangedSince == "" {
		r.notef("%s holds %s no longer found; --update-baseline drops them", r.Baseline, term.Count(mended, "finding"))
	}
	return nil
}

// dropOld takes out the findings that the models already had before the branch. It checks their old text with the present
// config, and beside their old neighbours, so that a finding in an unchanged file is kept if a change elsewhere caused it.
func (r *run) dropOld(ctx context.Context) (err error) {
	if r.ChangedSince == "" || len(r.inputs) == 0 {
		return nil
	}
	base, err := gitrev.Open(ctx, cmp.Or(r.StdinFilename, r.Paths[0]), r.ChangedSince)
	if err != nil {
		return fmt.Errorf("--changed-since: %w", err)
	}
	defer func() { err = errors.Join(err, base.Close()) }()
	r.report.Others = nil
	present, hasFindings := map[string]*lint.File{}, map[string]bool{}
	for _, file := range r.report.Files {
		if onDisk, _, _ := files.SplitArchive(file.Path); len(file.Findings) > 0 {
			present[file.Path], hasFindings[onDisk] = file, true
		}
	}
	const batchSize = 64 // bounds the old text that is in memory at once
	for batch := range slices.Chunk(r.inputs, batchSize) {
		var old []lint.Input
		for _, in := range batch {
			if !hasFindings[filepath.ToSlash(in.Path)] {
				continue
			}
			if in.Data, in.Folder, err = base.File(in.Path); err != nil {
				return err
			}
			if in.Data != nil {
				old = append(old, in)
			}
		}
		for _, before := range lint.CheckAll(ctx, old, false).Files {
			if file := present[before.Path]; file != nil {
				baseline.Subtract(file, baseline.EntriesOf(before))
			}
		}
	}
	return nil
}
