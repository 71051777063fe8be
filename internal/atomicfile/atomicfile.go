// Package atomicfile writes files so that a reader, or an interrupted run, sees the old content or the new and never a part.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// drafts holds the names of the temporary files that exist now.
var drafts struct {
	sync.Mutex
	names map[string]bool
}

// Write replaces or creates a file, and any missing folders. A file that exists keeps its
// permissions, and a symbolic link keeps pointing at it.
func Write(path string, data []byte) error {
	return Stream(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Stream is [Write] for content that is produced piece by piece. If produce fails, the file stays as it was.
func Stream(path string, produce func(io.Writer) error) error {
	if err := replace(path, produce); err != nil {
		var pathErr *fs.PathError
		if errors.As(err, &pathErr) {
			err = pathErr.Err // its path is the draft's, which means nothing to the user
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, produce func(io.Writer) error) error {
	if _, name := filepath.Split(path); name == "" {
		return errors.New("it names a folder")
	}
	old, err := os.Stat(path)
	exists := err == nil
	if exists {
		if !old.Mode().IsRegular() || isOpenStream(path) { // it cannot be swapped for another
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
			if err != nil {
				return err
			}
			return errors.Join(fill(file, produce), file.Close())
		}
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft, err := createDraft(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer discard(draft.Name())
	if exists {
		err = draft.Chmod(old.Mode().Perm())
	}
	if err == nil {
		err = fill(draft, produce)
	}
	if err == nil && exists {
		err = draft.Sync() // a crash must not cost the old content too
	}
	if err = errors.Join(err, draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// isOpenStream is true of /dev/stdout and its like, which lead to a plain file when the shell redirects them.
func isOpenStream(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/")
}

func fill(file *os.File, produce func(io.Writer) error) error {
	buffered := bufio.NewWriter(file)
	if err := produce(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func createDraft(folder string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return nil, err
	}
	drafts.Lock()
	defer drafts.Unlock()
	// Not os.CreateTemp, whose 0600 would ignore the umask.
	file, err := os.OpenFile(filepath.Join(folder, fmt.Sprintf(".caselint-%016x", rand.Uint64())), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return nil, err
	}
	if drafts.names == nil {
		drafts.names = map[string]bool{}
	}
	drafts.names[file.Name()] = true
	return file, nil
}

func discard(name string) {
	drafts.Lock()
	defer drafts.Unlock()
	_ = os.Remove(name) // it is gone already if it was renamed
	delete(drafts.names, name)
}

// Abandon removes the temporary files of writes in progress and blocks all later writes. Call it just before the process exits.
func Abandon() {
	drafts.Lock()
	for name := range drafts.names {
		_ = os.Remove(name) // nothing more can be done on the way out
	}
}
