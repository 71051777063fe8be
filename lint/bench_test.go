package lint_test

import (
	"testing"

	"caselint/internal/corpus"
	"caselint/lint"
)

func BenchmarkPaths(b *testing.B) {
	folder := corpus.Path(b, "bpmn")
	for b.Loop() {
		if _, err := lint.Paths(b.Context(), []string{folder}, lint.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
