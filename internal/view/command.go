package view

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/atomicfile"
	"caselint/internal/config"
	"caselint/internal/load"
	"caselint/internal/logfile"
	"caselint/internal/overwrite"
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
	if o.Log != "" {
		return o.drawLog(ctx)
	}
	m, err := o.showModel(ctx)
	if err != nil {
		return err
	}
	return o.write(m)
}

func (o *Options) write(m *page.Model) error {
	if o.Output == "" || o.Output == "-" {
		return write(o.Stdout, o.Format, m)
	}
	return atomicfile.Stream(o.Output, func(w io.Writer) error { return write(w, o.Format, m) })
}

func (o *Options) validate() error {
	switch {
	case !slices.Contains(Formats(), o.Format):
		return fmt.Errorf("unknown format %q; %s", o.Format, config.Suggest(o.Format, Formats()))
	case slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".pdf"}, strings.ToLower(filepath.Ext(o.Output))):
		return fmt.Errorf("cannot write a %s file; write an .svg one, and convert that", filepath.Ext(o.Output))
	case o.Log == "" && (o.Case != "" || o.Loader.ErrorPrecedence != "" || o.Loader.Called != nil):
		return errors.New("--case, --called and --error-precedence apply to a replay, so give a log after the model")
	case o.Output == "" && o.Format != Mermaid && term.IsTerminal(o.Stdout):
		return fmt.Errorf("a terminal cannot show %s; add -o diagram.%[1]s and open that file", o.Format)
	}
	return overwrite.Check(o.Output, o.Model, o.Log)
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

// drawLog draws all that can be read of the log. Lines that cannot are an error, which comes after that.
func (o *Options) drawLog(ctx context.Context) error {
	runnable, err := o.Loader.Model(ctx, o.Model)
	if err != nil {
		return err
	}
	log, err := logfile.Open(o.Log, o.Stdin)
	if err != nil {
		return err
	}
	defer log.Close()
	m, err := withLog(ctx, runnable, log, o.Case)
	if err != nil {
		return err
	}
	if o.Format != HTML && len(m.Entries) > 0 { // a still picture shows where the run ends
		m.Marks = m.Entries[0].Run.Marks
	}
	return errors.Join(o.write(m), log.Unread())
}
