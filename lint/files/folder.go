package files

import (
	"bytes"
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
	// borrow passes a file's content to use, which must not keep it.
	borrow func(name string, use func(data []byte)) error

	indexOnce sync.Once
	definers  map[string][]*definer // by process id
}

// definer is a BPMN file that may define a process. It is parsed when one of its processes is first called.
type definer struct {
	definitions func() *model.Definitions
}

// NewFolder makes a folder from a function that lists the names of its files and one that reads them.
func NewFolder(names func() []string, read func(name string) ([]byte, error)) *Folder {
	return &Folder{names: names, borrow: func(name string, use func([]byte)) error {
		data, err := read(name)
		if err == nil {
			use(data)
		}
		return err
	}}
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
	return &Folder{names: list, borrow: func(name string, use func([]byte)) error {
		path := filepath.Join(folder, name)
		if IsSpecial(path) {
			return describe(path, fs.ErrInvalid)
		}
		return Borrow(path, use)
	}}
}

// IsSpecial reports whether a path leads to something other than a plain file. Reading a pipe could block for ever.
func IsSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

// Read returns the content of one of the folder's own files.
func (f *Folder) Read(name string) (content []byte, err error) {
	if strings.ContainsAny(name, `/\`) {
		return nil, describe(name, fs.ErrInvalid)
	}
	err = f.borrow(name, func(data []byte) { content = bytes.Clone(data) })
	return content, err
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
		file := &definer{sync.OnceValue(func() *model.Definitions { return f.parse(name) })}
		_ = f.borrow(name, func(data []byte) { // a file that cannot be read offers no callees
			if bytes.IndexByte(data[:min(len(data), 4)], 0) >= 0 { // only UTF-16 needs decoding to be skimmed
				source, _ := text.Decode(name, data)
				data = []byte(source.Text)
			}
			for _, id := range processIDs(data) {
				f.definers[id] = append(f.definers[id], file)
			}
		})
	}
}

func (f *Folder) parse(name string) (definitions *model.Definitions) {
	_ = f.borrow(name, func(data []byte) {
		if doc := parse.Model(name, data); !doc.Broken {
			definitions = doc.BPMN
		}
	})
	return definitions
}

// processIDs skims XML for the ids of its <process> tags, many times faster than parsing it.
func processIDs(xml []byte) (ids []string) {
	const tag, space = "process", " \t\r\n"
	for {
		before, after, found := bytes.Cut(xml, []byte(tag))
		if !found || len(after) == 0 {
			return ids
		}
		xml = after
		if len(before) == 0 || before[len(before)-1] != '<' && before[len(before)-1] != ':' || strings.IndexByte(space, after[0]) < 0 {
			continue
		}
		for { // over name="value" pairs
			at := bytes.IndexAny(xml, `"'<>`)
			if at < 0 {
				return ids
			}
			name, quote := bytes.Trim(xml[:at], space+"="), xml[at:at+1]
			if xml = xml[at+1:]; quote[0] == '<' || quote[0] == '>' {
				break
			}
			var value []byte
			if value, xml, _ = bytes.Cut(xml, quote); string(name) == "id" {
				ids = append(ids, string(value))
			}
		}
	}
}
