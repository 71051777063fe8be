// Package replay is the `replay` command: it runs a log on a model and prints a timeline, a summary or JSON.
package replay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"caselint/internal/report"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/parse/history"
	"caselint/scenario"
)

// Options say what to replay and where to print it.
type Options struct {
	Model *scenario.Model
	Log   string // a path, or "-" for In
	JSON  bool
	Case  string // if set, the only instance to replay

	In       io.Reader
	Out, Err io.Writer
}

// HeapGrowth is the percentage by which a large heap should grow between collections: a long log is short of memory before time.
const HeapGrowth = 40

// shownBadLines is how many unreadable lines are named.
const shownBadLines = 20

// Run replays a log or an execution history, and reports whether it passed.
// Lines that cannot be read are an error, which comes after the others have been replayed.
func Run(ctx context.Context, o Options) (passed bool, err error) {
	source, err := openLog(o.Log, o.In)
	if err != nil {
		return false, err
	}
	defer source.close()
	out := bufio.NewWriterSize(o.Out, 64<<10)
	r := replayer{Options: o, source: source, out: out, printer: &timeline.Printer{Out: out, Style: term.For(o.Out), Model: o.Model}}
	if history.Recognize(source.Head) {
		passed, err = r.history(ctx)
	} else {
		passed, err = r.events(ctx)
	}
	return passed, errors.Join(err, out.Flush())
}

// source is a log that is open.
type source struct {
	*eventlog.Input
	name  string
	in    io.Reader
	close func()
	size  int64 // in bytes, as stored; 0 if unknown
	read  atomic.Int64
}

func openLog(path string, stdin io.Reader) (*source, error) {
	s := &source{name: "<stdin>", in: stdin, close: func() {}}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
		s.name, s.in, s.close = path, file, func() { _ = file.Close() }
		if info, err := file.Stat(); err == nil {
			s.size = info.Size()
		}
	}
	var err error
	if s.Input, err = eventlog.Open(s.name, s); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *source) Read(p []byte) (int, error) {
	n, err := s.in.Read(p)
	s.read.Add(int64(n))
	return n, err
}

type replayer struct {
	Options
	source   *source
	out      *bufio.Writer
	printer  *timeline.Printer
	badLines []*eventlog.BadLine // the first few
	badCount int
}

// sink is a way to present a log.
type sink interface {
	feed(*model.Event)
	// isQuiet reports whether it prints nothing until it finishes.
	isQuiet() bool
	// finish prints what is left, and reports whether every instance passed.
	finish() bool
}

func (r *replayer) events(ctx context.Context) (bool, error) {
	reader, err := r.source.Events()
	if err != nil {
		return false, err
	}
	var to sink = &story{replayer: r, expect: reader.Scenario.Expect}
	if r.JSON {
		to = newResults(r, reader.Scenario.Expect)
	}
	fed, err := r.pump(ctx, reader, to)
	switch {
	case ctx.Err() != nil:
		return false, ctx.Err()
	case fed == 0 && r.Case != "":
		return false, errors.Join(r.unreadable(), err, fmt.Errorf("%s has no event of the instance %q", r.source.name, r.Case))
	case fed == 0 && reader.Scenario.Expect == nil:
		return false, errors.Join(r.unreadable(), err, fmt.Errorf("%s holds no events", r.source.name))
	case fed == 0:
		to.feed(&model.Event{Type: model.EventStart})
	}
	return to.finish(), errors.Join(r.unreadable(), err)
}

// pump feeds the sink every event that can be read, and returns their number.
func (r *replayer) pump(ctx context.Context, reader *eventlog.Reader, to sink) (fed int, err error) {
	progress := &progress{replayer: r, to: to}
	defer progress.close()
	for b := range readAhead(ctx, reader) {
		for i := range b.events {
			if r.Case == "" || b.events[i].Case == r.Case {
				fed++
				to.feed(&b.events[i])
			}
		}
		r.badCount += len(b.badLines)
		r.badLines = append(r.badLines, b.badLines[:min(len(b.badLines), shownBadLines-len(r.badLines))]...)
		if _, closed := r.out.Write(nil); closed != nil || b.err != nil { // Flush reports a closed pipe or a full disk
			return fed, b.err
		}
		progress.update(len(b.events))
	}
	return fed, nil
}

func (r *replayer) unreadable() error {
	if r.badCount == 0 {
		return nil
	}
	var errs []error
	for _, bad := range r.badLines {
		errs = append(errs, fmt.Errorf("%s:%d: %s", r.source.name, bad.Line, bad.Message))
	}
	return errors.Join(append(errs, fmt.Errorf("%s could not be read and had no effect", report.Count(r.badCount, "line")))...)
}
