package lintrun

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"caselint/internal/atomicfile"
	"caselint/internal/config"
	"caselint/internal/gc"
	"caselint/internal/overwrite"
	"caselint/internal/report"
	"caselint/internal/term"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/rules"
)

// Run carries out the command and reports whether the findings fail it. An error means that not all could be checked or written.
func Run(ctx context.Context, o Options) (failed bool, err error) {
	if err := o.validate(); err != nil {
		return false, err
	}
	outputs, err := o.outputs()
	if err != nil {
		return false, err
	}
	gc.Checking.Set()
	if o.Watch {
		return false, watch(ctx, &o, outputs)
	}
	return newRun(&o, outputs).run(ctx)
}

// run is one pass over the models.
type run struct {
	*Options
	outputs []output
	finder  *config.Finder

	inputs   []lint.Input
	stdin    *lint.Input // one of inputs, if the run reads it
	unread   []error
	ignored  int // files that the user named and a config ignores
	report   *lint.Report
	notes    []string
	showDiff bool // --diff found something to repair
}

func newRun(o *Options, outputs []output) *run {
	return &run{Options: o, outputs: outputs, finder: o.Finder()}
}

func (r *run) run(ctx context.Context) (failed bool, err error) {
	for _, step := range []func(context.Context) error{
		r.find, r.guardInputs, r.check, r.fix, r.dropOld, r.applyBaseline, r.writeWitnesses, r.writeReports,
	} {
		if err := cmp.Or(step(ctx), ctx.Err()); err != nil {
			return false, err
		}
	}
	failed = r.showDiff
	for finding := range r.report.Findings() {
		failed = failed || r.reportOptions(nil).Fails(finding.Severity)
	}
	if warnings := r.report.Count(rules.Warning); r.MaxWarnings >= 0 && warnings > r.MaxWarnings {
		failed = true
		r.notef("%s, and --max-warnings allows %d", term.Count(warnings, "warning"), r.MaxWarnings)
	}
	for _, note := range append(r.finder.Notes(), r.notes...) {
		fmt.Fprintln(r.Stderr, term.For(r.Stderr).Accent("note:"), term.Safe(note))
	}
	return failed, errors.Join(r.report.Errors...)
}

func (r *run) notef(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *run) find(context.Context) (err error) {
	paths := slices.DeleteFunc(slices.Clone(r.Paths), func(path string) bool { return path == "-" })
	r.inputs, r.unread, err = lint.Find(paths, lint.Options{
		Config: func(path string) (*lint.Config, error) { return r.ConfigOf(r.finder, path) },
		Ignore: r.finder.Ignores,
	})
	if err != nil {
		return err
	}
	for _, path := range paths {
		if r.finder.Ignores(path) {
			r.ignored++
		}
	}
	if r.readsStdin() {
		return r.readStdin()
	}
	return nil
}

func (r *run) readStdin() (err error) {
	in := lint.Input{Path: cmp.Or(r.StdinFilename, "<stdin>")}
	if in.Data, err = files.ReadAll("standard input", r.Stdin); err != nil {
		return err
	}
	if r.StdinFilename != "" {
		in.Folder = files.OnDisk(filepath.Dir(in.Path))
	}
	r.stdin = &in
	if r.finder.Ignores(in.Path) {
		r.ignored++
		return nil
	}
	in.Config, err = r.ConfigOf(r.finder, in.Path)
	r.inputs = append(slices.DeleteFunc(r.inputs, func(saved lint.Input) bool { return saved.Path == in.Path }), in)
	return err
}

func (r *run) guardInputs(context.Context) error {
	inputs := []string{r.Config, r.Baseline}
	for _, in := range r.inputs {
		inputs = append(inputs, in.Path)
	}
	for _, out := range r.outputs {
		if err := overwrite.Check(out.file, inputs...); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) check(ctx context.Context) error {
	r.report = lint.CheckAll(ctx, r.inputs, slices.ContainsFunc(r.outputs, func(o output) bool { return o.NeedsDocuments }))
	r.report.Errors = slices.Concat(r.unread, r.report.Errors)
	r.report.Others = r.finder.Stale(r.Paths, r.report)
	switch {
	case len(r.report.Files) > 0:
	case len(r.report.Errors) > 0:
		return errors.Join(r.report.Errors...)
	case r.ignored > 0:
		r.notef("the config ignores every path that was given")
	default:
		return errors.New("nothing to check: found no caseplan.json, caseplan.case, *.case.yaml, *.case.yml, *.bpmn or *.bpmn20.xml\n" +
			"a model with another name, one that git ignores, or an archive is checked if you name it")
	}
	return nil
}

func (r *run) reportOptions(w io.Writer) report.Options {
	failOn, _ := rules.ParseSeverity(r.FailOn) // "never" gives Off
	options := report.Options{Version: r.Version, FailOn: failOn}
	if w != nil {
		options.Style = term.For(w)
	}
	return options
}

// writeReports writes the files first, so that a closed pipe cannot lose them.
func (r *run) writeReports(context.Context) error {
	var shown output
	for _, out := range r.outputs {
		if out.file == "" {
			shown = out
		} else if err := atomicfile.Stream(out.file, func(w io.Writer) error { return out.Write(w, r.report, r.reportOptions(nil)) }); err != nil {
			r.report.Errors = append(r.report.Errors, err)
		}
	}
	terminal := r.Stdout
	if r.Diff || r.Fix && r.stdin != nil { // standard output has the diff, or the repaired model
		terminal = r.Stderr
	}
	const bufferSize = 32 << 10
	buffered := bufio.NewWriterSize(terminal, bufferSize)
	return cmp.Or(shown.Write(buffered, r.report, r.reportOptions(terminal)), buffered.Flush())
}
