// Package files finds models and what lies beside them: in folders, honouring .gitignore, and in archives.
package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// Walk returns, in order, the files below a folder that want accepts. It is also asked of each
// folder before that is entered. Walk leaves out .git, node_modules and what git ignores, and does
// not follow links to folders, so it cannot loop. After a folder that it cannot read, it goes on.
func Walk(root string, want func(path string, isFolder bool) bool) ([]string, error) {
	w := walker{want: want}
	ignores, prefix := inheritedIgnores(root)
	w.walk(root, prefix, ignores)
	return w.found, errors.Join(w.errs...)
}

type walker struct {
	want  func(path string, isFolder bool) bool
	found []string
	errs  []error
}

// walk searches a folder whose path from the top of the repository, with a final slash, is prefix.
func (w *walker) walk(folder, prefix string, ignores []ignorePattern) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		w.errs = append(w.errs, describe(folder, err))
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == gitignoreName }) {
		ignores = appendIgnores(slices.Clip(ignores), filepath.Join(folder, gitignoreName), prefix)
	}
	for _, entry := range entries {
		name, isFolder := entry.Name(), entry.IsDir()
		if name == ".git" || name == "node_modules" {
			continue
		}
		path := filepath.Join(folder, name)
		switch {
		case isIgnored(ignores, prefix+name, isFolder) || !w.want(path, isFolder):
		case isFolder:
			w.walk(path, prefix+name+"/", ignores)
		case isFile(path, entry):
			w.found = append(w.found, path)
		}
	}
}

// isFile is true of a link that leads nowhere, so that reading it says what is wrong. It is false of
// pipes and devices, which could block a read for ever.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type()&fs.ModeSymlink == 0 {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err != nil || info.Mode().IsRegular()
}
