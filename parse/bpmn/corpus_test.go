package bpmn

import (
	"os"
	"strings"
	"testing"

	"caselint/internal/corpus"
)

func corpusFiles(tb testing.TB, folder string) map[string][]byte {
	tb.Helper()
	files := map[string][]byte{}
	for _, path := range corpus.Files(tb, folder, ".bpmn") {
		data, err := os.ReadFile(path)
		if err != nil {
			tb.Fatal(err)
		}
		files[path] = data
	}
	return files
}

func TestEveryCorpusFileIsUsable(t *testing.T) {
	for _, folder := range []string{"bpmn", "maestro", "betsy"} {
		for path, data := range corpusFiles(t, folder) {
			doc := Parse(path, data)
			if doc.Broken {
				t.Errorf("%s: %+v", path, doc.Problems)
				continue
			}
			if want := strings.HasSuffix(path, "caseplan.json.bpmn"); doc.BPMN.Compiled != want {
				t.Errorf("%s: Compiled is %v", path, !want)
			}
			checkInvariants(t, doc)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	for _, folder := range []string{"bpmn/miwg", "bpmn/analyzer", "maestro/bpmn"} {
		b.Run(folder, func(b *testing.B) {
			files, size := corpusFiles(b, folder), 0
			for _, data := range files {
				size += len(data)
			}
			b.SetBytes(int64(size))
			b.ReportAllocs()
			for b.Loop() {
				for path, data := range files {
					Parse(path, data)
				}
			}
		})
	}
}
