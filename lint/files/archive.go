package files

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"caselint/parse"
)

// The limits on one archive, with all the archives inside it.
const (
	MaxArchiveDepth   = 4
	MaxArchiveEntries = 100_000
	MaxArchiveBytes   = 256 << 20 // of the models and archives in it, unpacked
)

// archiveSeparator joins the path of an archive to a path inside it: export.uis!/Claim/caseplan.json.
const archiveSeparator = "!/"

// Member is a model in an archive.
type Member struct {
	Path   string // from the archive's own path on
	Data   []byte
	Folder *Folder
}

// IsArchive reports whether data is a ZIP file, as .uis and .nupkg exports are.
func IsArchive(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("PK\x05\x06"))
}

func isArchiveName(name string) bool {
	return slices.Contains([]string{".uis", ".nupkg", ".zip"}, strings.ToLower(path.Ext(name)))
}

// Unpack calls visit with each model in an archive and in the archives that it holds, in order. Nothing is written to disk.
func Unpack(archivePath string, data []byte, visit func(Member)) error {
	u := unpacker{visit: visit}
	return u.unpack(archivePath, data, 1)
}

type unpacker struct {
	visit   func(Member)
	entries int
	bytes   uint64
}

func (u *unpacker) unpack(archivePath string, data []byte, depth int) error {
	entries, err := u.open(data, depth)
	if err != nil {
		return describe(archivePath, err)
	}
	prefix := archivePath + archiveSeparator
	names := slices.Sorted(maps.Keys(entries))
	folders := archiveFolders(prefix, names, entries)
	var errs []error
	for _, name := range names {
		if !isWanted(name) {
			continue
		}
		folder, base := path.Split(name)
		content, err := folders[folder].Read(base)
		switch {
		case err != nil:
		case isArchiveName(name):
			err = u.unpack(prefix+name, content, depth+1)
		default:
			u.visit(Member{Path: prefix + name, Data: content, Folder: folders[folder]})
		}
		errs = append(errs, err)
		if u.overLimit() != nil {
			break
		}
	}
	return errors.Join(errs...)
}

// isWanted leaves out the ._NAME files in which macOS keeps attributes.
func isWanted(name string) bool {
	base := path.Base(name)
	return (parse.IsModelName(base) || isArchiveName(base)) && !strings.HasPrefix(base, "._")
}

// open lists an archive's files by name. It checks the limits against the sizes that they
// declare, before unpacking any: the zip package refuses a file that outgrows its own.
func (u *unpacker) open(data []byte, depth int) (map[string]*zip.File, error) {
	if depth > MaxArchiveDepth {
		return nil, fmt.Errorf("archives are nested deeper than the limit of %d", MaxArchiveDepth)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	u.entries += len(archive.File)
	entries := map[string]*zip.File{}
	for _, file := range archive.File {
		name := path.Clean("/" + strings.ReplaceAll(file.Name, `\`, "/"))[1:]
		if !file.Mode().IsRegular() {
			continue
		}
		if isWanted(name) {
			if entries[name] != nil {
				return nil, fmt.Errorf("it holds two files named %s", name)
			}
			u.bytes += min(file.UncompressedSize64, MaxArchiveBytes+1)
		}
		entries[name] = file
	}
	return entries, u.overLimit()
}

func (u *unpacker) overLimit() error {
	switch {
	case u.entries > MaxArchiveEntries:
		return fmt.Errorf("it holds more files than the limit of %d", MaxArchiveEntries)
	case u.bytes > MaxArchiveBytes:
		return fmt.Errorf("its models unpack to more than the limit of %d MiB", MaxArchiveBytes>>20)
	}
	return nil
}

func archiveFolders(prefix string, names []string, entries map[string]*zip.File) map[string]*Folder {
	contents := map[string][]string{}
	for _, name := range names {
		if folder, base := path.Split(name); isWanted(name) {
			contents[folder] = append(contents[folder], base)
		}
	}
	folders := map[string]*Folder{}
	for folder, bases := range contents {
		folders[folder] = NewFolder(
			func() []string { return bases },
			func(base string) ([]byte, error) { return readEntry(prefix+folder+base, entries[folder+base]) })
	}
	return folders
}

func readEntry(name string, file *zip.File) ([]byte, error) {
	if file == nil {
		return nil, describe(name, fs.ErrNotExist)
	}
	const encrypted = 1
	if file.Flags&encrypted != 0 {
		return nil, describe(name, errors.New("it is encrypted"))
	}
	content, err := file.Open()
	if err != nil {
		return nil, describe(name, err)
	}
	defer func() { _ = content.Close() }()
	return readAll(nil, name, content, int64(min(file.UncompressedSize64, MaxBytes+1)))
}

// SplitArchive cuts the path of a [Member] into that of the outermost archive and the rest.
// Any other path is returned whole.
func SplitArchive(file string) (archive, member string, ok bool) {
	if archive, member, ok = strings.Cut(file, archiveSeparator); ok {
		if info, err := os.Stat(archive + "!"); err != nil || !info.IsDir() {
			return archive, member, true
		}
	}
	return file, "", false
}
