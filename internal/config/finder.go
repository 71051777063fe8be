package config

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"caselint/lint"
	"caselint/lint/files"
)

const bpmnlintName = ".bpmnlintrc"

// IsConfigName reports whether a file of that name is a config that a [Finder] looks for.
func IsConfigName(name string) bool { return name == Name || name == shortName || name == bpmnlintName }

// Candidates lists the files at and above a model's folder that would be its config if they were there.
func Candidates(model string) (paths []string) {
	for below, folder := "", filepath.Dir(model); folder != below; below, folder = folder, filepath.Dir(folder) {
		paths = append(paths, filepath.Join(folder, Name), filepath.Join(folder, shortName), filepath.Join(folder, bpmnlintName))
	}
	return paths
}

const shortName = ".caselint.yml"

// Finder finds the config of a model: the nearest .caselint.yaml at or above its folder; if there
// is none, the nearest .bpmnlintrc, or that of the working directory. It reads each file once, so
// make a new one to see changes. The zero value is ready to use, and safe for concurrent use.
type Finder struct {
	// Path, if set, names the config of every model.
	Path string
	// Disabled gives every model the defaults.
	Disabled bool

	mutex   sync.Mutex
	here    string
	nearest map[search]*located
	loaded  []*located
}

// search asks for the nearest file of ours, or of bpmnlint's, from a folder up.
type search struct {
	folder   string
	bpmnlint bool
}

// located is a config file with the absolute path of its folder, or the reason why it cannot be used.
type located struct {
	*File
	folder string
	err    error
	used   bool
}

// For returns the config of the model at a path, which need not exist. The caller may change its top-level fields.
func (f *Finder) For(path string) (*lint.Config, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	config := f.find(path)
	switch {
	case config == nil:
		return &lint.Config{}, nil
	case config.err != nil:
		return nil, config.err
	}
	config.used = true
	return config.For(f.pathFrom(config, path)), nil
}

// Ignores reports whether a config says to leave out a file or a folder.
func (f *Finder) Ignores(path string) bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	config := f.find(path)
	return config != nil && config.err == nil && config.ignore != nil && config.ignore.match(f.pathFrom(config, path))
}

// Notes tells what the configs in use ask for and do not get.
func (f *Finder) Notes() (notes []string) {
	for _, config := range f.inUse() {
		notes = append(notes, config.notes...)
	}
	return notes
}

// Paths lists the config files in use.
func (f *Finder) Paths() (paths []string) {
	for _, config := range f.inUse() {
		paths = append(paths, config.source.Path)
	}
	return paths
}

func (f *Finder) inUse() []*located {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.DeleteFunc(slices.Clone(f.loaded), func(config *located) bool { return !config.used })
}

func (f *Finder) find(path string) *located {
	if f.nearest == nil {
		f.nearest = map[search]*located{}
		f.here, _ = os.Getwd() // without it, the search ends at "."
	}
	switch {
	case f.Disabled:
		return nil
	case f.Path != "" && f.loaded == nil:
		return f.load(f.Path)
	case f.Path != "":
		return f.loaded[0]
	}
	folder := filepath.Dir(f.absolute(path))
	for _, s := range []search{{folder, false}, {folder, true}} {
		if config := f.search(s); config != nil {
			return config
		}
	}
	if config := f.search(search{f.here, true}); config != nil && config.folder == f.here {
		return config
	}
	return nil
}

func (f *Finder) search(s search) *located {
	config, done := f.nearest[s]
	if done {
		return config
	}
	names := []string{Name, shortName}
	if s.bpmnlint {
		names = []string{bpmnlintName}
	}
	for _, name := range names {
		path := filepath.Join(s.folder, name)
		info, err := os.Stat(path)
		if config == nil && err == nil && info.Mode().IsRegular() {
			config = f.load(filepath.FromSlash(files.Relative(f.here, path)))
		}
	}
	if parent := filepath.Dir(s.folder); config == nil && parent != s.folder {
		config = f.search(search{parent, s.bpmnlint})
	}
	f.nearest[s] = config
	return config
}

func (f *Finder) load(path string) *located {
	config := &located{folder: filepath.Dir(f.absolute(path))}
	var data []byte
	if data, config.err = files.Read(path); config.err == nil {
		config.File, config.err = Parse(path, data)
	}
	f.loaded = append(f.loaded, config)
	return config
}

func (f *Finder) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(f.here, path)
}

// pathFrom returns the path that a config's globs see: from its folder or, for a model outside that, from the working directory.
func (f *Finder) pathFrom(config *located, path string) string {
	path = f.absolute(path)
	if relative := files.Relative(config.folder, path); filepath.IsLocal(relative) {
		return relative
	}
	return files.Relative(f.here, path)
}

// Defines reports whether a config in use has a house rule or a property of that name.
func (f *Finder) Defines(rule string) bool {
	return slices.ContainsFunc(f.inUse(), func(config *located) bool { return slices.Contains(config.ownRules, rule) })
}
