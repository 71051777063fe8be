package lintrun

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
)

func TestWatchChecksAgainAfterEachChange(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	output, terminal := io.Pipe()
	go func() {
		_, err := Run(ctx, Options{Watch: true, FailOn: "error", MaxWarnings: -1, Stdout: terminal, Stderr: terminal})
		terminal.CloseWithError(err)
	}()
	lines := bufio.NewScanner(output)
	for _, step := range []struct{ file, text, want string }{
		{"", "", "nothing to check"},
		{"a.case.yaml", "case: A\nstages: [{name: S, required: true, entry: [{when: CaseStarted}], tasks: [{name: T}]}]", "a.case.yaml: sound"},
		{"a.case.yaml", "case: [", "a.case.yaml: unchecked"},
		{".caselint.yaml", "preset: none", `unknown preset "none"`},
		{".caselint.yaml", "preset: all", "a.case.yaml: unchecked"},
	} {
		if step.file != "" {
			if err := os.WriteFile(step.file, []byte(step.text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		var shown string
		for lines.Scan() && !strings.HasPrefix(lines.Text(), "Watching") {
			shown += lines.Text() + "\n"
		}
		if !strings.Contains(shown, step.want) {
			t.Errorf("after writing %q to %s, want %q in:\n%s", step.text, step.file, step.want, shown)
		}
	}
	cancel()
	if lines.Scan() || !errors.Is(lines.Err(), context.Canceled) {
		t.Errorf("after cancelling: %q, %v", lines.Text(), lines.Err())
	}
}
