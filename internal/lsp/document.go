package lsp

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"caselint/internal/config"
	"caselint/internal/lsp/symbols"
	"caselint/internal/suite"
	"caselint/lint"
	"caselint/model"
	"caselint/parse"
)

const byteOrderMark = "\uFEFF"

// role is what a file is, by its name.
type role uint8

const (
	maybeModel role = iota // its content decides
	scenarioFile
	configFile
)

// buffer is what lasts from the opening of a file to its closing.
type buffer struct {
	uri, path string
	onDisk    bool
	role      role

	// turn lets one version be read at a time, so that those which are out of date by then are never read.
	turn   chan struct{}
	cancel context.CancelFunc // ends the running check; guarded by the server's mutex
	shown  bool               // it has had diagnostics; guarded by the publishing mutex
	// inputs are the other files that the last check depended on.
	inputs atomic.Pointer[stamps]
	// whole is the last version of the model that could be read whole. Completion falls back on it.
	whole atomic.Pointer[model.Document]
}

// document is one version of a buffer. Its text never changes.
type document struct {
	*buffer
	version int
	source  *model.Source
	index   func() *symbols.Index
	// checked is the fullest result so far for this version of a model.
	checked atomic.Pointer[lint.File]
}

func (s *server) newDocument(uri string, version int, text string) *document {
	b := &buffer{uri: uri, cancel: func() {}, turn: make(chan struct{}, 1)}
	b.path, b.onDisk = s.paths.path(uri)
	switch name := filepath.Base(b.path); {
	case config.IsConfigName(name):
		b.role = configFile
	case suite.IsScenarioName(name):
		b.role = scenarioFile
	}
	return b.with(version, text)
}

func (b *buffer) with(version int, text string) *document {
	text, marked := strings.CutPrefix(text, byteOrderMark)
	d := &document{buffer: b, version: version, source: &model.Source{Path: b.path, Text: text, BOM: marked}}
	d.index = sync.OnceValue(func() *symbols.Index {
		if file := d.checked.Load(); file != nil {
			return symbols.New(file.Document)
		}
		return symbols.New(parse.Model(d.path, d.data()))
	})
	return d
}

func (d *document) edited(version int, changes []contentChange) *document {
	text := d.source.Text
	if d.source.BOM {
		text = byteOrderMark + text
	}
	return d.with(version, applyChanges(text, changes))
}

// data is the text as the bytes of a file. The editor has decoded it already, and the
// byte-order mark says so: it overrules any encoding that the text declares.
func (d *document) data() []byte {
	return append([]byte(byteOrderMark), d.source.Text...)
}

// store makes a version the current one, and checks it and the scenarios that may run on it.
func (s *server) store(d *document) {
	if old := s.open[d.uri]; old != nil {
		old.cancel()
	}
	s.open[d.uri] = d
	s.recheck(func(other *document) bool { return other == d || other.dependsOn(d.path, s.paths) })
}

func (s *server) close(d *document) {
	d.cancel()
	delete(s.open, d.uri)
	s.publishing.Lock()
	if d.shown {
		s.notify(publishParams{URI: d.uri, Diagnostics: []diagnostic{}})
	}
	s.publishing.Unlock()
	s.recheck(func(other *document) bool { return other.dependsOn(d.path, s.paths) })
}

// openWhere lists the current versions of the open documents that match.
func (s *server) openWhere(match func(*document) bool) []*document {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var found []*document
	for _, uri := range slices.Sorted(maps.Keys(s.open)) {
		if match(s.open[uri]) {
			found = append(found, s.open[uri])
		}
	}
	return found
}
