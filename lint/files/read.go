package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// MaxBytes is the size of the largest file that is read, be it a model or an archive.
const MaxBytes = 128 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxBytes>>20)

// Read returns the content of a file, unless it is larger than [MaxBytes].
func Read(path string) ([]byte, error) { return readInto(nil, path) }

// spare holds the buffers of [Borrow]. They halve what a check of many files allocates.
var spare = sync.Pool{New: func() any { return new([]byte) }}

// Borrow is [Read] for a caller that keeps nothing of the content once use has returned.
func Borrow(path string, use func(data []byte)) error {
	buffer := spare.Get().(*[]byte)
	defer spare.Put(buffer)
	data, err := readInto(*buffer, path)
	if err == nil {
		*buffer = data
		use(data)
	}
	return err
}

func readInto(buffer []byte, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, describe(path, err)
	}
	defer func() { _ = file.Close() }()
	var size int64
	if info, err := file.Stat(); err == nil {
		size = info.Size()
	}
	return readAll(buffer, path, file, size)
}

// ReadAll is [Read] for a stream, which has that name in errors.
func ReadAll(name string, r io.Reader) ([]byte, error) { return readAll(nil, name, r, 0) }

func readAll(buffer []byte, name string, r io.Reader, expectedSize int64) ([]byte, error) {
	if expectedSize > MaxBytes {
		return nil, describe(name, errTooLarge)
	}
	if buffer == nil || int64(cap(buffer)) < expectedSize {
		buffer = make([]byte, expectedSize)
	}
	data := buffer[:expectedSize]
	n, err := io.ReadFull(r, data)
	if err == nil { // the size of a pipe is not known, and a file can grow
		var rest []byte
		if rest, err = io.ReadAll(io.LimitReader(r, MaxBytes+1-expectedSize)); n+len(rest) > MaxBytes {
			err = errTooLarge
		} else {
			data = append(data, rest...)
		}
	}
	if err != nil {
		return nil, describe(name, err)
	}
	return data, nil
}

// describe words a failure without the name of the system call.
func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// Relative returns the way from a folder to a file, with forward slashes. Where there is none,
// as between two drives, it returns the file's absolute path.
func Relative(folder, file string) string {
	folder, _ = filepath.Abs(folder) // Abs fails only without a working directory, and then Rel does too
	file, _ = filepath.Abs(file)
	if relative, err := filepath.Rel(folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}
