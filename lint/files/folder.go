package files

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"caselint/model"
	"caselint/parse"
	"caselint/parse/text"
)

// Folder is the files that lie beside a model. It remembers which of them defines which
// process, so share one among the models of a folder. It is safe for concurrent use.
type Folder struct {
	names func() []string
	read  func(name string) ([]byte, error)

	indexOnce sync.Once
	definers  map[string][]*definer // by process id
}

// definer is a BPMN file that may define a process. It is parsed when one of its processes is first called.
type definer struct {
	definitions func() *model.Definitions
}

// NewFolder makes a folder from a function that lists the names of its files and one that reads them.
func NewFolder(names func() []string, read func(name string) ([]byte, error)) *Folder {
	return &Folder{names: names, read: read}
}

// OnDisk returns the folder at a path. Nothing is read until it is asked for.
func OnDisk(folder string) *Folder {
	list := func() (names []string) {
		entries, _ := os.ReadDir(folder) // a folder that cannot be listed offers no callees
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	return NewFolder(list, func(name string) ([]byte, error) {
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
			return nil, describe(path, fs.ErrInvalid) // a pipe could block for ever
		}
		return Read(path)
	})
}

// Read returns the content of one of the folder's own files.
func (f *Folder) Read(name string) ([]byte, error) {
	if strings.ContainsAny(name, `/\`) {
		return nil, describe(name, fs.ErrInvalid)
	}
	return f.read(name)
}

// FindProcess returns the BPMN file of the folder that defines the process with that id, as
// [caselint/runtime.Options] asks. It returns nil if none does, if several do, or if that file is broken.
func (f *Folder) FindProcess(id string) *model.Definitions {
	f.indexOnce.Do(f.index)
	if len(f.definers[id]) != 1 {
		return nil
	}
	definitions := f.definers[id][0].definitions()
	if definitions == nil || !slices.ContainsFunc(definitions.Processes, func(p *model.Scope) bool { return p.ID == id }) {
		return nil
	}
	return definitions
}

func (f *Folder) index() {
	f.definers = map[string][]*definer{}
	for _, name := range f.names() {
		if parse.FormatByName(name) != model.FormatBPMN {
			continue
		}
		data, err := f.read(name)
		if err != nil {
			continue
		}
		file := &definer{sync.OnceValue(func() *model.Definitions { return f.parse(name) })}
		source, _ := text.Decode(name, data)
		for _, id := range processIDs(source.Text) {
			f.definers[id] = append(f.definers[id], file)
		}
	}
}

func (f *Folder) parse(name string) *model.Definitions {
	data, err := f.read(name)
	if err != nil {
		return nil
	}
	if doc := parse.Model(name, data); !doc.Broken {
		return doc.BPMN
	}
	return nil
}

// processIDs skims XML for the ids of its <process> tags, many times faster than parsing it.
func processIDs(xml string) (ids []string) {
	const tag, space = "process", " \t\r\n"
	for {
		before, after, found := strings.Cut(xml, tag)
		if !found || after == "" {
			return ids
		}
		xml = after
		if !strings.HasSuffix(before, "<") && !strings.HasSuffix(before, ":") || !strings.Contains(space, after[:1]) {
			continue
		}
		for { // over name="value" pairs
			at := strings.IndexAny(xml, `"'<>`)
			if at < 0 {
				return ids
			}
			name, quote := strings.Trim(xml[:at], space+"="), xml[at:at+1]
			if xml = xml[at+1:]; quote == "<" || quote == ">" {
				break
			}
			var value string
			if value, xml, _ = strings.Cut(xml, quote); name == "id" {
				ids = append(ids, strings.Clone(value))
			}
		}
	}
}
