package lsp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"caselint/internal/config"
	"caselint/lint"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
)

// verificationGrace is how long the findings of the quick rules wait for those of verification.
// Most models are verified by then, and their diagnostics do not flicker.
const verificationGrace = 4 * time.Millisecond

// recheck starts the check of each open document that matches, in place of any that is running.
// The caller holds the server's mutex.
func (s *server) recheck(match func(*document) bool) {
	for _, d := range s.open {
		if match(d) {
			d.cancel()
			var ctx context.Context
			ctx, d.cancel = context.WithCancel(s.ctx)
			go s.check(ctx, d)
		}
	}
}

func (s *server) check(ctx context.Context, d *document) {
	defer func() {
		if fault := recover(); fault != nil {
			s.publish(ctx, d, []diagnostic{failure(fmt.Errorf("internal error: %v; please report this", fault))})
		}
	}()
	finish := func() {}
	inSlot(ctx, d.turn, func() {
		switch d.role {
		case configFile:
			s.checkConfig(ctx, d)
		case scenarioFile:
			s.checkScenario(ctx, d)
		default:
			finish = s.checkModel(ctx, d)
		}
	})
	finish()
}

func (s *server) checkConfig(ctx context.Context, d *document) {
	_, err := config.Parse(d.path, d.data())
	var found []diagnostic
	if bad, ok := errors.AsType[*config.Error](err); ok {
		found = d.problems("config", bad.Problems)
	}
	s.publish(ctx, d, found)
}

// checkModel runs the quick rules beside the full check, so that a slow verification cannot hold them up.
// It returns when they are done, with a function that waits for the rest and publishes.
func (s *server) checkModel(ctx context.Context, d *document) (finish func()) {
	in, notices, ok := s.inputOf(d)
	if !ok {
		d.checked.Store(nil)
		return func() { s.publish(ctx, d, nil) }
	}
	type outcome struct {
		file *lint.File
		err  error
	}
	show := func(o outcome) {
		switch {
		case ctx.Err() != nil:
		case o.err != nil:
			s.publish(ctx, d, []diagnostic{failure(o.err)})
		default:
			if d.checked.Store(o.file); !o.file.Document.Broken {
				d.whole.Store(o.file.Document)
			}
			s.publish(ctx, d, append(d.findings(o.file.Findings), notices...))
		}
	}
	verified := make(chan outcome, 1)
	go func(in lint.Input) {
		var full outcome
		inSlot(ctx, s.slots, func() { full.file, full.err = lint.Check(ctx, in) })
		verified <- full
	}(in)

	var quick outcome
	in.Quick = true
	quick.file, quick.err = lint.Check(ctx, in)
	return func() {
		select {
		case full := <-verified:
			show(full)
		case <-time.After(verificationGrace):
			show(quick)
			show(<-verified)
		}
	}
}

// inSlot does work when one of the slots is free, unless it is cancelled first.
func inSlot(ctx context.Context, slots chan struct{}, work func()) {
	select {
	case slots <- struct{}{}:
		defer func() { <-slots }()
		if ctx.Err() == nil {
			work()
		}
	case <-ctx.Done():
	}
}

// inputOf prepares the check of a model, with a diagnostic if its config cannot be used.
// It is not ok for a file that is no model, or that the config ignores.
func (s *server) inputOf(d *document) (in lint.Input, notices []diagnostic, ok bool) {
	in = lint.Input{Path: d.path, Data: d.data()}
	if !parse.IsModelName(d.path) && parse.Model(in.Path, in.Data).Foreign {
		return in, nil, false
	}
	if !d.onDisk {
		return in, nil, true
	}
	d.dependOn(config.Candidates(d.path)...)
	var finder config.Finder
	var err error
	if in.Config, err = finder.For(d.path); err != nil {
		notices = []diagnostic{s.badConfig(err)}
	}
	in.Folder = files.OnDisk(filepath.Dir(d.path))
	return in, notices, !finder.Ignores(d.path)
}

func (s *server) badConfig(err error) diagnostic {
	notice := failure(fmt.Errorf("the config cannot be used, so the defaults apply: %w", err))
	notice.Code = "config"
	if bad, ok := errors.AsType[*config.Error](err); ok {
		for _, problem := range bad.Problems {
			notice.Related = append(notice.Related, related{s.locate(bad.Source, problem.Span), problem.Message})
		}
	}
	return notice
}

// locate gives a place in a file that need not be open.
func (s *server) locate(source *model.Source, span model.Span) location {
	path, err := filepath.Abs(source.Path)
	if err != nil {
		path = source.Path
	}
	return location{s.paths.uri(path), rangeOf(asOpened(source), span)}
}

// publish sends the diagnostics of a check, unless a newer one has begun. A file that has never
// been more than foreign gets no message at all.
func (s *server) publish(ctx context.Context, d *document, found []diagnostic) {
	s.publishing.Lock()
	defer s.publishing.Unlock()
	if ctx.Err() != nil || d.role == maybeModel && found == nil && !d.shown {
		return
	}
	d.shown = true
	s.notify(publishParams{URI: d.uri, Version: &d.version, Diagnostics: append([]diagnostic{}, found...)})
}

func (s *server) notify(p publishParams) {
	_ = s.conn.Notify(s.ctx, "textDocument/publishDiagnostics", p) // it fails only when the client has gone, which ends Serve
}
