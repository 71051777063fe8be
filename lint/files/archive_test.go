package files

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(t *testing.T, entries ...string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for entry := range slices.Chunk(entries, 2) {
		w, err := archive.Create(entry[0])
		if err == nil {
			_, err = w.Write([]byte(entry[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestUnpackFindsNestedModelsWithTheirSiblings(t *testing.T) {
	inner := zipOf(t, `content\caseplan.json`, "plan", `content\notes`, "beside it")
	var got []string
	err := Unpack("x.uis", []byte(zipOf(t, "z.bpmn", "z", "../up.bpmn", "up", "__MACOSX/._z.bpmn", "", "p/in.nupkg", inner)), func(m Member) {
		notes, _ := m.Folder.Read("notes")
		got = append(got, m.Path+"="+string(m.Data)+string(notes))
	})
	want := []string{"x.uis!/p/in.nupkg!/content/caseplan.json=planbeside it", "x.uis!/up.bpmn=up", "x.uis!/z.bpmn=z"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestUnpackRefuses(t *testing.T) {
	deep := zipOf(t, "a.bpmn", "")
	for range MaxArchiveDepth {
		deep = zipOf(t, "in.zip", deep)
	}
	claiming := func(size uint64) string {
		var out bytes.Buffer
		archive := zip.NewWriter(&out)
		w, _ := archive.CreateRaw(&zip.FileHeader{Name: "a.bpmn", UncompressedSize64: size, CompressedSize64: 4})
		_, _ = w.Write([]byte("four"))
		_ = archive.Close()
		return out.String()
	}
	for want, data := range map[string]string{
		"nested deeper":                      deep,
		"unpack to more than the limit":      claiming(MaxArchiveBytes + 1),
		"larger than the limit":              claiming(MaxBytes + 1),
		"x.zip!/a.bpmn: zip: not a valid":    claiming(1),
		"two files named a.bpmn":             zipOf(t, "a.bpmn", "", "./a.bpmn", ""),
		"cannot read x.zip: zip: not a vali": deep[:len(deep)/8],
	} {
		err := Unpack("x.zip", []byte(data), func(m Member) { t.Errorf("%s: visited %s", want, m.Path) })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
