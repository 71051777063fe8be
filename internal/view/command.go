package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"caselint/internal/atomicfile"
	"caselint/internal/config"
	"caselint/internal/load"
	"caselint/internal/term"
	"caselint/internal/view/page"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
	"caselint/scenario"
)

// Options are the arguments and flags of the `view` command.
type Options struct {
	Model  string
	Loader *load.Loader
	Log    string // a path, "-" for Stdin, or "" for none
	Case   string // if set, the only instance of the log to show
	Format string // "" to go by the name of Output
	Output string // "" or "-" for Stdout

	Stdin  io.Reader
	Stdout io.Writer
}

// Run carries out the command.
func Run(ctx context.Context, o Options) error {
	o.Format = cmp.Or(o.Format, formatOf(o.Output), HTML)
	if err := o.validate(); err != nil {
		return err
	}
	show := o.showModel
	if o.Log != "" {
		show = o.showLog
	}
	m, err := show(ctx)
	if err != nil {
		return err
	}
	if o.Output == "" || o.Output == "-" {
		return write(o.Stdout, o.Format, m)
	}
	return atomicfile.Stream(o.Output, func(w io.Writer) error { return write(w, o.Format, m) })
}

func (o *Options) validate() error {
	switch {
	case !slices.Contains(Formats(), o.Format):
		return fmt.Errorf("unknown format %q; %s", o.Format, config.Suggest(o.Format, Formats()))
	case o.Log == "" && (o.Case != "" || o.Loader.ErrorPrecedence != "" || o.Loader.Called != nil):
		return errors.New("--case, --called and --error-precedence apply to a replay, so give a log after the model")
	case o.Output == "" && o.Format != Mermaid && term.IsTerminal(o.Stdout):
		return fmt.Errorf("a terminal cannot show %s; add -o diagram.%[1]s and open that file", o.Format)
	}
	if target, err := os.Stat(o.Output); err == nil {
		for _, path := range []string{o.Model, o.Log} {
			if input, err := os.Stat(path); err == nil && os.SameFile(input, target) {
				return fmt.Errorf("-o %s would overwrite the input", o.Output)
			}
		}
	}
	return nil
}

// showModel draws the model and, for a page, lints it.
func (o *Options) showModel(ctx context.Context) (*page.Model, error) {
	data, err := files.Read(o.Model)
	if err != nil {
		return nil, err
	}
	if files.IsArchive(data) {
		return nil, fmt.Errorf("%s is an archive; 'caselint lint --format html=FILE' draws all the models in one", o.Model)
	}
	if o.Format != HTML {
		doc := parse.Model(o.Model, data)
		return newModel(doc), unreadable(doc, doc.Broken)
	}
	settings, err := o.Loader.Configs.For(o.Model)
	if err != nil {
		return nil, err
	}
	file, err := lint.Check(ctx, lint.Input{Path: o.Model, Data: data, Config: settings, Folder: files.OnDisk(filepath.Dir(o.Model))})
	if err != nil {
		return nil, err
	}
	return withFindings(file), unreadable(file.Document, false)
}

// unreadable refuses a file that holds no model or, if strict, one whose picture would silently lack a part.
func unreadable(doc *model.Document, strict bool) error {
	for _, problem := range doc.Problems {
		if doc.Root() == nil || strict && problem.Kind == model.ProblemSyntax {
			return fmt.Errorf("cannot draw %s: %s", scenario.Place(doc.Source, problem.Span), problem.Message)
		}
	}
	return nil
}

func (o *Options) showLog(ctx context.Context) (*page.Model, error) {
	runnable, err := o.Loader.Model(ctx, o.Model)
	if err != nil {
		return nil, err
	}
	name, log := "<stdin>", o.Stdin
	if o.Log != "-" {
		file, err := os.Open(o.Log)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", o.Log, errors.Unwrap(err))
		}
		defer file.Close() //nolint:errcheck // it was only read
		name, log = o.Log, file
	}
	m, err := withLog(ctx, runnable, name, log, o.Case)
	if err == nil && o.Format != HTML && len(m.Entries) > 0 { // a still picture shows where the run ends
		m.Marks = m.Entries[0].Run.Marks
	}
	return m, err
}
