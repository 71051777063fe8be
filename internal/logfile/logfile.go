// Package logfile reads the log or execution history that a command is given, and sums up its instances.
package logfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"caselint/internal/term"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/parse/history"
	"caselint/scenario"
)

// shownBadLines is how many unreadable lines are named.
const shownBadLines = 20

// Log is a log that is open. Close it after use.
type Log struct {
	Name string // for messages
	Size int64  // in bytes, as stored; 0 if unknown
	// IsHistory is set for an execution history, which has [Log.Explain] in place of [Log.Feed].
	IsHistory bool
	// Scenario holds the name and the expectation of a log that is a scenario, but not its events.
	Scenario model.Scenario

	stored countingReader
	input  *eventlog.Input
	reader *eventlog.Reader

	badLines []error // the first few
	badCount int
	cutShort error
}

type countingReader struct {
	io.ReadCloser
	bytes atomic.Int64
}

func (c *countingReader) Read(p []byte) (int, error) {
	n, err := c.ReadCloser.Read(p)
	c.bytes.Add(int64(n))
	return n, err
}

// Open opens a file or, for the path "-", takes stdin.
func Open(path string, stdin io.Reader) (log *Log, err error) {
	l := &Log{Name: "<stdin>", stored: countingReader{ReadCloser: io.NopCloser(stdin)}}
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", path, errors.Unwrap(err))
		}
		l.Name, l.stored.ReadCloser = path, file
		if info, err := file.Stat(); err == nil {
			l.Size = info.Size()
		}
	}
	if err := l.begin(); err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

func (l *Log) begin() (err error) {
	if l.input, err = eventlog.Open(l.Name, &l.stored); err != nil {
		return err
	}
	if l.IsHistory = history.Recognize(l.input.Head); l.IsHistory {
		return nil
	}
	if l.reader, err = l.input.Events(); err != nil {
		return err
	}
	l.Scenario, l.Scenario.Events = l.reader.Scenario, nil
	return nil
}

// Close frees the file.
func (l *Log) Close() { _ = l.stored.Close() }

// BytesRead says how much of [Log.Size] has been read.
func (l *Log) BytesRead() int64 { return l.stored.bytes.Load() }

// Explain looks for a run of the model that agrees with a history. It also returns the id of
// the instance, which must be only unless that is "".
func (l *Log) Explain(ctx context.Context, m *scenario.Model, only string) (*scenario.Explanation, string, error) {
	data, err := l.input.Whole()
	if err != nil {
		return nil, "", err
	}
	recorded, err := history.Parse(l.Name, data)
	if err != nil {
		return nil, "", err
	}
	if only != "" && only != recorded.Instance {
		return nil, "", fmt.Errorf("%s is not the history of the instance %q", l.Name, only)
	}
	explanation, err := m.Explain(ctx, recorded)
	return explanation, recorded.Instance, err
}

// Feed passes on the events of the instance with the id only or, if that is "", of all, until take returns false.
// An event is valid until the next. It is an error if there is none; [Log.Unread] tells of lesser faults.
func (l *Log) Feed(ctx context.Context, only string, take func(*model.Event) bool) error {
	fed := false
	for b := range readAhead(ctx, l.reader) {
		for i := range b.events {
			if only != "" && b.events[i].Case != only {
				continue
			}
			if fed = true; !take(&b.events[i]) {
				return nil
			}
		}
		for _, bad := range b.badLines[:min(len(b.badLines), shownBadLines-len(l.badLines))] {
			l.badLines = append(l.badLines, fmt.Errorf("%s:%d: %s", l.Name, bad.Line, bad.Message))
		}
		l.badCount, l.cutShort = l.badCount+len(b.badLines), b.err
	}
	switch {
	case fed || ctx.Err() != nil:
		return ctx.Err()
	case only != "":
		return errors.Join(l.Unread(), fmt.Errorf("%s has no event of the instance %q", l.Name, only))
	case l.Scenario.Expect != nil:
		take(&model.Event{Type: model.EventStart})
		return nil
	case l.Unread() != nil:
		return l.Unread()
	}
	return fmt.Errorf("%s holds no events", l.Name)
}

// Unread names the lines that [Log.Feed] could not read, and what ended it early. It is nil if all was read.
func (l *Log) Unread() error {
	if l.badCount == 0 {
		return l.cutShort
	}
	total := fmt.Errorf("%s could not be read and had no effect", term.Count(l.badCount, "line"))
	return errors.Join(errors.Join(l.badLines...), total, l.cutShort)
}
