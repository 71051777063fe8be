package lint

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"caselint/lint/files"
	"caselint/parse"
)

// Options configure [Paths]. The zero value checks every model with the defaults.
type Options struct {
	// Config returns the config of the model at a path.
	Config func(path string) (*Config, error)
	// Ignore reports whether to leave out a file, or a folder with all that is in it.
	Ignore func(path string) bool
	// KeepDocuments keeps each [File.Document], at a cost in memory.
	KeepDocuments bool
}

// Paths checks files, folders and archives, in parallel. A folder is searched for files with the names
// of models; a file that is given is told by its content. A path that cannot be read is listed in
// [Report.Errors] and does not stop the others. The error is that of the context or of [Options.Config].
func Paths(ctx context.Context, paths []string, options Options) (*Report, error) {
	inputs, unread, err := Find(paths, options)
	if err != nil {
		return nil, err
	}
	report := CheckAll(ctx, inputs, options.KeepDocuments)
	report.Errors = append(unread, report.Errors...)
	return report, ctx.Err()
}

// Find is the first half of [Paths]. It returns an input without Data for each file, once, in the order of their paths.
func Find(paths []string, options Options) (inputs []Input, unread []error, err error) {
	var found []string
	for _, path := range paths {
		more, err := expand(path, options.Ignore)
		if err != nil {
			unread = append(unread, err)
		}
		found = append(found, more...)
	}
	found = distinct(found)
	slices.SortFunc(found, func(a, b string) int { return strings.Compare(filepath.ToSlash(a), filepath.ToSlash(b)) })
	folders := map[string]*files.Folder{}
	inputs = make([]Input, len(found))
	for i, path := range found {
		dir := filepath.Dir(path)
		if folders[dir] == nil {
			folders[dir] = files.OnDisk(dir)
		}
		inputs[i] = Input{Path: path, Folder: folders[dir]}
		if options.Config != nil {
			if inputs[i].Config, err = options.Config(path); err != nil {
				return nil, nil, err
			}
		}
	}
	return inputs, unread, nil
}

// expand lists the files that an argument stands for. It may be a glob, since the shells of Windows expand none.
func expand(path string, ignore func(string) bool) ([]string, error) {
	wanted := func(path string) bool { return ignore == nil || !ignore(path) }
	info, err := os.Stat(path)
	switch {
	case err != nil:
		matches, _ := doublestar.FilepathGlob(path, doublestar.WithFilesOnly(), doublestar.WithNoFollow())
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok && len(matches) == 0 {
			return nil, fmt.Errorf("cannot read %s: %w", path, pathErr.Err)
		}
		return slices.DeleteFunc(matches, func(match string) bool { return !wanted(match) || files.IsSpecial(match) }), nil
	case info.IsDir():
		return files.Walk(path, func(path string, isFolder bool) bool {
			return (isFolder || parse.IsModelName(path)) && wanted(path)
		})
	case wanted(path):
		return []string{filepath.Clean(path)}, nil
	default:
		return nil, nil
	}
}

// distinct keeps the first spelling of each path.
func distinct(paths []string) []string {
	here, _ := os.Getwd() // without it, only equal spellings are found
	seen := make(map[string]bool, len(paths))
	return slices.DeleteFunc(paths, func(path string) bool {
		if !filepath.IsAbs(path) {
			path = filepath.Join(here, path)
		}
		repeated := seen[path]
		seen[path] = true
		return repeated
	})
}

// CheckAll is the second half of [Paths]. It checks [EachModel] of each input.
// The report does not depend on the number of processors.
func CheckAll(ctx context.Context, inputs []Input, keepDocuments bool) *Report {
	parts := make([]Report, len(inputs))
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(inputs)) && ctx.Err() == nil; i = next.Add(1) - 1 {
			parts[i].check(ctx, inputs[i], keepDocuments)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(inputs)) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
	report := &Report{Files: make([]*File, 0, len(inputs))}
	for i := range parts {
		report.Files = append(report.Files, parts[i].Files...)
		report.Errors = append(report.Errors, parts[i].Errors...)
	}
	return report
}

// maxWorkers bounds memory on large machines: each worker may hold a model and its state space.
const maxWorkers = 8

// check adds the input's models to the report.
func (r *Report) check(ctx context.Context, in Input, keepDocuments bool) {
	if in.Data == nil && !keepDocuments {
		err := files.Borrow(in.Path, func(data []byte) {
			in.Data = data
			r.check(ctx, in, false)
		})
		if err != nil {
			r.Errors = append(r.Errors, err)
		}
		return
	}
	err := EachModel(in, func(model Input) {
		file, err := Check(ctx, model)
		if err != nil {
			r.Errors = append(r.Errors, err)
			return
		}
		if !keepDocuments {
			file.Document, file.Runtime.FindProcess = nil, nil
		}
		r.Files = append(r.Files, file)
	})
	if err != nil {
		r.Errors = append(r.Errors, err)
	}
}

// EachModel reads an input if its Data is nil, and calls visit with it or, if it is an archive, with each model inside.
func EachModel(in Input, visit func(Input)) (err error) {
	if in.Data == nil {
		if in.Data, err = files.Read(in.Path); err != nil {
			return err
		}
	}
	if !files.IsArchive(in.Data) {
		visit(in)
		return nil
	}
	return files.Unpack(in.Path, in.Data, func(m files.Member) {
		visit(Input{Path: m.Path, Data: m.Data, Folder: m.Folder, Config: in.Config, Quick: in.Quick})
	})
}
