// Package corpus finds the models of other authors that tests read. Their licences keep
// them out of this repository, so a test that needs them is skipped where they are absent.
package corpus

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Path returns the path of a file or folder of the corpus, such as "maestro/LABELS.tsv".
// The corpus is $CASELINT_CORPUS, or else shared/corpus beside the checkout.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("CASELINT_CORPUS")
	if root == "" {
		_, thisFile, _, _ := runtime.Caller(0)
		root = filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared", "corpus")
	}
	if _, err := os.Stat(root); err != nil {
		tb.Skip("no corpus: set CASELINT_CORPUS to run this test")
	}
	return filepath.Join(root, filepath.FromSlash(name))
}

// Files returns, in order, the files below a folder of the corpus whose names end in suffix.
func Files(tb testing.TB, folder, suffix string) []string {
	tb.Helper()
	var files []string
	err := filepath.WalkDir(Path(tb, folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasSuffix(path, suffix) {
			files = append(files, path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Fatalf("found no %s file under %s: %v", suffix, folder, err)
	}
	return files
}

// Read returns the content of any file, in the corpus or not, and ends the test if it cannot.
func Read(tb testing.TB, path string) []byte {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Table reads a tab-separated file of the corpus, as rows keyed by the names in its first line.
func Table(tb testing.TB, name string) []map[string]string {
	tb.Helper()
	data := Read(tb, Path(tb, name))
	var header []string
	var rows []map[string]string
	for line := range strings.Lines(string(data)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if header == nil {
			header = cells
			continue
		}
		row := map[string]string{}
		for i, cell := range cells[:min(len(cells), len(header))] {
			row[header[i]] = cell
		}
		rows = append(rows, row)
	}
	return rows
}
