package view

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

// browser drives headless Chromium by its DevTools protocol, over a pair of pipes.
type browser struct {
	t        *testing.T
	in       *os.File
	out      *bufio.Reader
	calls    int
	session  string
	loaded   bool
	problems []string // exceptions, console errors, and requests for anything but the page
}

type params = map[string]any

func startBrowser(t *testing.T) *browser {
	path, err := exec.LookPath("chromium")
	if err != nil || runtime.GOOS == "windows" || testing.Short() {
		t.Skip("needs chromium on PATH, and a system that can hand it pipes")
	}
	args := []string{
		"--headless", "--remote-debugging-pipe", "--user-data-dir=" + t.TempDir(), "--hide-scrollbars", "--disable-gpu", "--disable-quic",
		"--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	b := &browser{t: t}
	commands, in, err := os.Pipe()
	b.check(err)
	out, answers, err := os.Pipe()
	b.check(err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	cmd := exec.CommandContext(ctx, path, args...)
	// Its children hold its output open, so Wait returns only once they too have left the profile alone.
	cmd.ExtraFiles, cmd.Stderr, cmd.WaitDelay = []*os.File{commands, answers}, io.Discard, 10*time.Second
	b.check(cmd.Start())
	b.check(commands.Close())
	b.check(answers.Close())
	b.in, b.out = in, bufio.NewReader(out)
	t.Cleanup(func() {
		defer cancel()
		b.check(in.Close()) // which ends the browser
		_ = cmd.Wait()
		b.check(out.Close())
	})

	var target struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &target)
	b.call("Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}, &target)
	b.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", params{}, nil)
	}
	b.call("Emulation.setDeviceMetricsOverride", params{"width": 1400, "height": 840, "deviceScaleFactor": 1, "mobile": false}, nil)
	return b
}

func (b *browser) check(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

type message struct {
	ID                    int
	Method                string
	Params, Result, Error json.RawMessage
}

func (b *browser) receive() (m message) {
	text, err := b.out.ReadBytes(0)
	b.check(err)
	b.check(json.Unmarshal(text[:len(text)-1], &m))
	switch m.Method {
	case "Page.loadEventFired":
		b.loaded = true
	case "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening":
		b.problems = append(b.problems, string(m.Params))
	case "Network.requestWillBeSent":
		if b.loaded || !isPage(m.Params) {
			b.problems = append(b.problems, string(m.Params))
		}
	}
	return m
}

func isPage(request json.RawMessage) bool {
	var r struct{ Type string }
	return json.Unmarshal(request, &r) == nil && r.Type == "Document"
}

func (b *browser) call(method string, with params, result any) {
	b.t.Helper()
	b.calls++
	command := params{"id": b.calls, "method": method, "params": with}
	if b.session != "" {
		command["sessionId"] = b.session
	}
	text, err := json.Marshal(command)
	b.check(err)
	_, err = b.in.Write(append(text, 0))
	b.check(err)
	m := b.receive()
	for m.ID != b.calls {
		m = b.receive()
	}
	if m.Error != nil {
		b.t.Fatalf("%s: %s", method, m.Error)
	}
	if result != nil {
		b.check(json.Unmarshal(m.Result, result))
	}
}

// open shows a page in a subtest, which fails if the page has any problem.
func (b *browser) open(t *testing.T, page, place string) {
	outer := b.t
	b.t, b.loaded, b.problems = t, false, nil
	t.Cleanup(func() {
		if b.t = outer; b.problems != nil {
			t.Errorf("the page had problems: %s", b.problems)
		}
	})
	path := filepath.Join(t.TempDir(), "page.html")
	b.check(os.WriteFile(path, []byte(page), 0o600))
	b.call("Page.navigate", params{"url": (&url.URL{Scheme: "file", Path: path, Fragment: place}).String()}, nil)
	for !b.loaded {
		b.receive()
	}
}

func (b *browser) evaluate(expression string, value any) {
	b.t.Helper()
	var answer struct {
		Result           struct{ Value json.RawMessage }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": expression, "returnByValue": true}, &answer)
	if answer.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, answer.ExceptionDetails)
	}
	b.check(json.Unmarshal(answer.Result.Value, value))
}

// click presses the mouse on the middle of an element.
func (b *browser) click(selector string) {
	b.t.Helper()
	var box struct{ X, Y, Width, Height float64 }
	b.evaluate("document.querySelector(`"+selector+"`).getBoundingClientRect().toJSON()", &box)
	for _, kind := range []string{"mousePressed", "mouseReleased"} {
		b.call("Input.dispatchMouseEvent", params{"type": kind, "x": box.X + box.Width/2, "y": box.Y + box.Height/2, "button": "left", "clickCount": 1}, nil)
	}
}

func (b *browser) press(key string) {
	for _, kind := range []string{"keyDown", "keyUp"} {
		b.call("Input.dispatchKeyEvent", params{"type": kind, "key": key}, nil)
	}
}

// texts returns the text of each element that is shown and matches the selector.
func (b *browser) texts(selector string) (texts []string) {
	b.t.Helper()
	b.evaluate("[...document.querySelectorAll(`"+selector+"`)].filter(e => !e.closest('[hidden]')).map(e => e.textContent)", &texts)
	return texts
}
