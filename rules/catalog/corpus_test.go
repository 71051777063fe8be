package catalog_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caselint/internal/corpus"
	"caselint/lint"
	"caselint/rules"
)

// TestCorpusSummary records each model's verdict and its number of findings by rule, so that any change shows in review.
func TestCorpusSummary(t *testing.T) {
	root := corpus.Path(t, "")
	for _, preset := range []rules.Preset{rules.Recommended, rules.All} {
		t.Run(preset.String(), func(t *testing.T) {
			config := &lint.Config{Preset: preset}
			report, err := lint.Paths(t.Context(), []string{root}, lint.Options{Config: func(string) (*lint.Config, error) { return config, nil }})
			if err != nil || len(report.Errors) > 0 {
				t.Fatal(err, report.Errors)
			}
			checkGenerated(t, "testdata/corpus-"+preset.String()+".txt", summarize(report, filepath.ToSlash(root)+"/"))
		})
	}
}

// summarize gives the totals, then a line for each model.
func summarize(report *lint.Report, root string) string {
	var models strings.Builder
	totals := map[string]int{}
	for _, file := range report.Files {
		counts := map[string]int{}
		totals["verdict:"+string(file.Verdict)]++
		for _, f := range file.Findings {
			key := f.Rule + ":" + f.Severity.String()
			counts[key]++
			totals[key]++
		}
		fmt.Fprintln(&models, strings.Join(append([]string{strings.TrimPrefix(file.Path, root), string(file.Verdict)}, tally(counts)...), " "))
	}
	return strings.Join(tally(totals), "\n") + "\n\n" + models.String()
}

func tally(counts map[string]int) (lines []string) {
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		lines = append(lines, fmt.Sprintf("%s=%d", key, counts[key]))
	}
	return lines
}
