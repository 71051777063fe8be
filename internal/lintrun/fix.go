package lintrun

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"caselint/internal/atomicfile"
	"caselint/internal/term"
	"caselint/lint"
	"caselint/lint/files"
)

// fix makes or shows the mechanical repairs. After making any, it checks again, so that the report tells what is left.
func (r *run) fix(ctx context.Context) error {
	if !r.Fix && !r.Diff {
		return nil
	}
	fixable := r.fixableFiles()
	var repairs, changed int
	var errs []error
	for i := range r.inputs {
		if !fixable[filepath.ToSlash(r.inputs[i].Path)] {
			continue
		}
		if n, err := r.fixInput(ctx, &r.inputs[i]); err != nil {
			errs = append(errs, err)
		} else if n > 0 {
			repairs, changed = repairs+n, changed+1
		}
	}
	if r.stdin != nil && !r.Diff {
		if _, err := r.Stdout.Write(r.stdin.Data); err != nil {
			return err
		}
	}
	if changed > 0 && !r.Diff {
		r.notef("made %s in %s", term.Count(repairs, "repair"), term.Count(changed, "file"))
		if err := r.check(ctx); err != nil {
			return err
		}
	}
	r.report.Errors = append(r.report.Errors, errs...)
	return nil
}

func (r *run) fixableFiles() map[string]bool {
	fixable := map[string]bool{}
	for _, file := range r.report.Files {
		if !slices.ContainsFunc(file.Findings, func(f lint.Finding) bool { return f.Repairable() }) {
			continue
		}
		if _, _, inArchive := files.SplitArchive(file.Path); inArchive {
			r.notef("%s is not repaired, as it lies in an archive", file.Path)
		} else {
			fixable[file.Path] = true
		}
	}
	return fixable
}

func (r *run) fixInput(ctx context.Context, in *lint.Input) (repairs int, err error) {
	original, isStdin := *in, in.Data != nil
	if !isStdin {
		if info, err := os.Stat(in.Path); err == nil && (!info.Mode().IsRegular() || !r.Diff && info.Mode()&0o222 == 0) {
			return 0, fmt.Errorf("cannot fix %s: it is read-only, or not a plain file", in.Path)
		}
		if original.Data, err = files.Read(in.Path); err != nil {
			return 0, err
		}
	}
	mended, err := lint.Mend(ctx, original)
	switch {
	case mended == nil:
		return 0, err
	case r.Diff:
		r.showDiff = true
		err = r.printDiff(original, mended)
	case isStdin:
		in.Data, r.stdin.Data = mended.Data, mended.Data
	default:
		err = atomicfile.Write(in.Path, mended.Data)
	}
	return mended.Repairs, err
}

// printDiff prints a patch of the very bytes, which `git apply` takes, unless a person is reading or they are UTF-16.
func (r *run) printDiff(original lint.Input, mended *lint.Mended) error {
	style, before, after := term.For(r.Stdout), original.Data, mended.Data
	forPeople := style.Colour || term.IsTerminal(r.Stdout)
	if forPeople || bytes.IndexByte(before, 0) >= 0 {
		before, after = []byte(mended.Before), []byte(mended.After)
	}
	name := term.Safe(strings.TrimPrefix(filepath.ToSlash(original.Path), "/"))
	patch := string(diff.Diff("a/"+name, before, "b/"+name, after))
	if forPeople {
		var shown strings.Builder
		for line := range strings.Lines(patch) {
			switch line = term.Safe(strings.TrimRight(line, "\r\n")); line[0] {
			case '+':
				line = style.Good(line)
			case '-':
				line = style.Bad(line)
			}
			shown.WriteString(line + "\n")
		}
		patch = shown.String()
	}
	_, err := fmt.Fprint(r.Stdout, patch)
	return err
}
