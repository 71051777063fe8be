// Package lsp is caselint's language server. It gives the findings of [lint.Check] on unsaved buffers,
// with their fixes, and navigation among the named parts of a model.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

// ErrNoShutdown is returned by [Serve] if the client left without asking for a shutdown first.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

type server struct {
	version string
	paths   pathStyle
	// ctx is the life of the server, and so of every check.
	ctx context.Context

	mutex                 sync.Mutex // guards the fields below
	conn                  *jsonrpc2.Conn
	open                  map[string]*document // by URI
	initialized, shutDown bool

	publishing sync.Mutex
	// slots bounds the verifications that run at once, which leaves a processor for the quick rules.
	slots chan struct{}
}

// Serve speaks the protocol on a stream until the client exits or the context ends.
func Serve(ctx context.Context, in io.Reader, out io.Writer, version string) error {
	return newServer(version).serve(ctx, in, out)
}

func newServer(version string) *server {
	return &server{version: version, paths: nativePaths(), open: map[string]*document{}, slots: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))}
}

func (s *server) serve(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.ctx = ctx
	stream := jsonrpc2.NewBufferedStream(duplex{io.NopCloser(in), out}, jsonrpc2.VSCodeObjectCodec{})
	conn := jsonrpc2.NewConn(ctx, stream, jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed())
	go s.watchDisk()
	select {
	case <-conn.DisconnectNotify():
	case <-ctx.Done():
		return ctx.Err()
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.shutDown {
		return ErrNoShutdown
	}
	return nil
}

type duplex struct {
	io.ReadCloser
	io.Writer
}

// handle takes messages in order. None waits for a verification, so none holds up the next.
func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("internal error in %s: %v; please report this", request.Method, fault)
		}
	}()
	var p params
	if request.Params != nil {
		if err := json.Unmarshal(*request.Params, &p); err != nil {
			return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
		}
	}
	answer := s.feature(request.Method)
	doc, result, err := s.update(conn, request, &p, answer != nil)
	if answer == nil || doc == nil {
		return result, err
	}
	return answer(doc, &p), nil
}

// feature returns the function that answers a request about an open document, or nil.
func (s *server) feature(method string) func(*document, *params) any {
	switch method {
	case "textDocument/codeAction":
		return s.codeActions
	case "textDocument/hover":
		return s.hover
	case "textDocument/definition":
		return s.definition
	case "textDocument/references":
		return s.references
	case "textDocument/completion":
		return s.completion
	case "textDocument/documentSymbol":
		return s.outline
	}
	return nil
}

// update takes the messages that change the server's state. For a feature it only finds the document.
func (s *server) update(conn *jsonrpc2.Conn, request *jsonrpc2.Request, p *params, isFeature bool) (doc *document, result any, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	doc = s.open[p.TextDocument.URI]
	switch method := request.Method; {
	case method == "exit":
		err = conn.Close()
	case method == "initialize":
		s.conn, s.initialized, result = conn, true, s.capabilities()
	case !s.initialized:
		err = &jsonrpc2.Error{Code: codeServerNotInitialized, Message: "the first request must be initialize"}
	case s.shutDown:
		return nil, nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "the server has been shut down"}
	case method == "shutdown":
		s.shutDown = true
	case method == "textDocument/didOpen":
		s.store(s.newDocument(p.TextDocument.URI, p.TextDocument.Version, p.TextDocument.Text))
	case method == "textDocument/didChange" && doc != nil:
		s.store(doc.edited(p.TextDocument.Version, p.ContentChanges))
	case method == "textDocument/didClose" && doc != nil:
		s.close(doc)
	case method == "textDocument/didSave", method == "workspace/didChangeWatchedFiles", method == "workspace/didChangeConfiguration":
		s.recheck(func(*document) bool { return true }) // a config or a called process may have changed
	case !isFeature && !request.Notif:
		err = &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "caselint does not answer " + method}
	}
	return doc, result, err
}

func (s *server) capabilities() any {
	type object = map[string]any
	return object{
		"serverInfo": object{"name": "caselint", "version": s.version},
		"capabilities": object{
			"positionEncoding":       "utf-16",
			"textDocumentSync":       object{"openClose": true, "change": syncIncremental, "save": true},
			"codeActionProvider":     object{"codeActionKinds": []string{quickFix}},
			"completionProvider":     object{"triggerCharacters": []string{".", `"`}},
			"hoverProvider":          true,
			"definitionProvider":     true,
			"referencesProvider":     true,
			"documentSymbolProvider": true,
		},
	}
}
