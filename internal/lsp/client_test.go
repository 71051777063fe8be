package lsp

import (
	"context"
	"encoding/json"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"caselint/model"
)

type object = map[string]any

// editor drives a server through the protocol.
type editor struct {
	testing.TB
	server    *server
	conn      *jsonrpc2.Conn
	folder    string
	published chan publishParams
	exited    chan error
	version   int
	sources   map[string]*model.Source
}

func connect(tb testing.TB) *editor {
	e := &editor{TB: tb, folder: tb.TempDir(), published: make(chan publishParams, 4096), exited: make(chan error, 1), sources: map[string]*model.Source{}}
	ours, theirs := net.Pipe()
	e.server = newServer("test")
	go func() { e.exited <- e.server.serve(tb.Context(), theirs, theirs) }()
	e.conn = jsonrpc2.NewConn(tb.Context(), jsonrpc2.NewBufferedStream(ours, jsonrpc2.VSCodeObjectCodec{}),
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
			var p publishParams
			err := json.Unmarshal(*request.Params, &p)
			e.published <- p
			return nil, err
		}))
	tb.Cleanup(func() { _ = e.conn.Close() })
	return e
}

func newEditor(tb testing.TB) *editor {
	e := connect(tb)
	e.call("initialize", object{}, nil)
	return e
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) call(method string, p, result any) {
	e.Helper()
	e.must(e.conn.Call(e.Context(), method, p, result))
}

func (e *editor) uri(name string) string { return nativePaths().uri(filepath.Join(e.folder, name)) }

func (e *editor) write(name, text string) {
	e.must(os.WriteFile(filepath.Join(e.folder, name), []byte(text), 0o600))
}

func (e *editor) tell(method, name string, document, rest object) {
	e.version++
	document["uri"], document["version"], rest["textDocument"] = e.uri(name), e.version, document
	e.must(e.conn.Notify(e.Context(), "textDocument/"+method, rest))
}

// cursor marks a place in the text of a test.
const cursor = "‸"

// open opens a buffer, and returns the position of the cursor in it.
func (e *editor) open(name, text string) position {
	before, after, _ := strings.Cut(text, cursor)
	e.sources[name] = &model.Source{Text: before + after}
	e.tell("didOpen", name, object{"text": before + after}, object{})
	return rangeOf(e.sources[name], model.SpanOf(len(before), len(before))).Start
}

func (e *editor) edit(name string, at textRange, text string) {
	old := e.sources[name]
	span := at.span(old)
	e.sources[name] = &model.Source{Text: old.Text[:span.Start] + text + old.Text[span.End:]}
	e.tell("didChange", name, object{}, object{"contentChanges": []contentChange{{&at, text}}})
}

func (e *editor) replace(name, old, text string) {
	start := strings.Index(e.sources[name].Text, old)
	e.edit(name, rangeOf(e.sources[name], model.SpanOf(start, start+len(old))), text)
}

func (e *editor) ask(method, name string, at position, result any) {
	e.Helper()
	e.call("textDocument/"+method, object{"textDocument": object{"uri": e.uri(name)}, "position": at, "range": textRange{at, at}}, result)
}

func (e *editor) marked(name string, at textRange) string {
	return e.sources[name].Slice(at.span(e.sources[name]))
}

// await returns the first diagnostics of a file that are as wanted.
func (e *editor) await(name string, wanted func(publishParams) bool) []diagnostic {
	e.Helper()
	var last publishParams
	for giveUp := time.After(20 * time.Second); ; {
		select {
		case p := <-e.published:
			if p.URI == e.uri(name) {
				if last = p; wanted(p) {
					return p.Diagnostics
				}
			}
		case <-giveUp:
			e.Fatalf("the last diagnostics of %s were %+v", name, last)
		}
	}
}

func (e *editor) isCurrent(p publishParams) bool { return p.Version != nil && *p.Version == e.version }

func (e *editor) awaitCode(name, code string) (found diagnostic) {
	e.Helper()
	e.await(name, func(p publishParams) bool {
		for _, found = range p.Diagnostics {
			if found.Code == code {
				return true
			}
		}
		return false
	})
	return found
}

func isClean(p publishParams) bool { return len(p.Diagnostics) == 0 }
