package catalog_test

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/diff"
)

var update = flag.Bool("update", false, "rewrite the rule reference and the summaries of the corpus")

// checkGenerated insists that a file holds a text, or writes it there.
func checkGenerated(t *testing.T, path, text string) {
	t.Helper()
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	recorded, err := os.ReadFile(path)
	if changes := diff.Diff(path, recorded, "now", []byte(text)); err != nil || changes != nil {
		t.Errorf("%s is out of date; if the change is right, run go test ./rules/catalog -update\n%s", path, changes)
	}
}
