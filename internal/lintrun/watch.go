package lintrun

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"caselint/internal/term"
)

// pollInterval is the pause between looks at the files. Polling, unlike the system's notices,
// also works on network drives and in containers, and whatever way a modeller has of saving.
const pollInterval = 200 * time.Millisecond

// watch checks again whenever a model, a config or the baseline changes, until the context ends.
func watch(ctx context.Context, o *Options, outputs []output) error {
	checked, seen := "", stamp(ctx, o)
	for {
		now := stamp(ctx, o)
		if now != checked && now == seen { // a file that is still being written gets another look first
			checked = now
			if term.IsTerminal(o.Stdout) {
				fmt.Fprint(o.Stdout, "\x1b[H\x1b[2J")
			}
			if _, err := newRun(o, outputs).run(ctx); err != nil && ctx.Err() == nil {
				term.PrintError(o.Stderr, err)
			}
			fmt.Fprintln(o.Stderr, term.For(o.Stderr).Dim("Watching for changes. Ctrl-C ends."))
		}
		seen = now
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pollInterval):
		}
	}
}

// stamp is text that changes when any file that a run would read does.
func stamp(ctx context.Context, o *Options) string {
	r := newRun(o, nil)
	var text strings.Builder
	fmt.Fprintln(&text, r.find(ctx))
	paths := append(r.finder.Paths(), o.Baseline)
	for _, in := range r.inputs {
		paths = append(paths, in.Path)
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&text, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return text.String()
}
