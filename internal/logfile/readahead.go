package logfile

import (
	"context"
	"errors"
	"io"
	"iter"

	"caselint/model"
	"caselint/parse/eventlog"
)

const (
	batchSize     = 256 // lines
	batchesAtOnce = 4
)

// batch is a stretch of a log.
type batch struct {
	events   []model.Event
	badLines []*eventlog.BadLine
	err      error // that ended the reading, unless that is the log's end
}

// readAhead parses a log on another core while the caller replays it. A batch is valid until the next.
func readAhead(ctx context.Context, reader *eventlog.Reader) iter.Seq[*batch] {
	return func(yield func(*batch) bool) {
		empty, full := make(chan *batch, batchesAtOnce), make(chan *batch, batchesAtOnce)
		for range batchesAtOnce {
			empty <- &batch{}
		}
		defer close(empty)
		go func() {
			defer close(full)
			for b := range empty {
				more := b.fill(reader)
				if full <- b; !more {
					return
				}
			}
		}()
		for b := range full {
			if ctx.Err() != nil || !yield(b) {
				return
			}
			empty <- b
		}
	}
}

func (b *batch) fill(reader *eventlog.Reader) (more bool) {
	b.events, b.badLines = b.events[:0], b.badLines[:0]
	var event model.Event
	for range batchSize {
		err := reader.Next(&event)
		if err == nil {
			b.events = append(b.events, event)
		} else if bad, ok := errors.AsType[*eventlog.BadLine](err); ok {
			b.badLines = append(b.badLines, bad)
		} else {
			if !errors.Is(err, io.EOF) {
				b.err = err
			}
			return false
		}
	}
	return true
}
