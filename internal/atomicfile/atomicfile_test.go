package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func TestFailedWriteLeavesTheFileAndNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	must(t, Write(path, []byte("old")))
	failure := errors.New("disk full")
	err := Stream(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<16))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("error = %v", err)
	}
	wantContent(t, path, "old")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestWriteKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	must(t, os.WriteFile(target, nil, 0o700))
	must(t, os.Symlink(target, link))
	must(t, Write(link, []byte("new")))
	wantContent(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o700 {
		t.Errorf("mode is %v (%v)", info.Mode(), err)
	}
}
