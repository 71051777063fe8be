// Package replay is the `replay` command: it runs a log on a model and prints a timeline, a summary or JSON.
package replay

import (
	"bufio"
	"context"
	"errors"
	"io"

	"caselint/internal/logfile"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/model"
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

// Run replays a log or an execution history, and reports whether it passed.
// Lines that cannot be read are an error, which comes after the others have been replayed.
func Run(ctx context.Context, o Options) (passed bool, err error) {
	log, err := logfile.Open(o.Log, o.In)
	if err != nil {
		return false, err
	}
	defer log.Close()
	out := bufio.NewWriterSize(o.Out, 64<<10)
	r := replayer{Options: o, log: log, out: out, printer: &timeline.Printer{Out: out, Style: term.For(o.Out), Model: o.Model}}
	if log.IsHistory {
		passed, err = r.history(ctx)
	} else {
		passed, err = r.events(ctx)
	}
	return passed, errors.Join(err, out.Flush())
}

type replayer struct {
	Options
	log     *logfile.Log
	out     *bufio.Writer
	printer *timeline.Printer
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
	var to sink = &story{replayer: r, expect: r.log.Scenario.Expect}
	if r.JSON {
		to = newResults(r, r.log.Scenario.Expect)
	}
	progress := &progress{replayer: r, to: to}
	err := r.log.Feed(ctx, r.Case, func(event *model.Event) bool {
		to.feed(event)
		progress.advance()
		_, closed := r.out.Write(nil) // Flush reports a closed pipe or a full disk
		return closed == nil
	})
	if progress.close(); err != nil {
		return false, err
	}
	return to.finish(), r.log.Unread()
}
