package lsp

import (
	"net/url"
	"path"
	"runtime"
	"strings"
)

// pathStyle converts between file URIs and the paths of one kind of system.
type pathStyle struct{ windows bool }

func nativePaths() pathStyle { return pathStyle{windows: runtime.GOOS == "windows"} }

// path returns the file that a URI names. For a buffer that is no file it returns only a name.
func (s pathStyle) path(uri string) (file string, onDisk bool) {
	u, err := url.Parse(uri)
	switch {
	case err != nil:
		return path.Base(uri), false
	case u.Scheme != "file":
		return path.Base(u.Path + u.Opaque), false
	}
	file = path.Clean(u.Path)
	if !s.windows {
		return file, true
	}
	if u.Host != "" && u.Host != "localhost" {
		file = "//" + u.Host + file
	} else if len(file) > 2 && file[2] == ':' { // editors differ on the case of a drive's letter
		file = strings.ToUpper(file[1:2]) + file[2:]
	}
	return strings.ReplaceAll(file, "/", `\`), true
}

// uri is the inverse of path, for an absolute path.
func (s pathStyle) uri(file string) string {
	u := url.URL{Scheme: "file", Path: file}
	if s.windows {
		u.Path = "/" + strings.ReplaceAll(file, `\`, "/")
		if share, ok := strings.CutPrefix(u.Path, "///"); ok {
			host, rest, _ := strings.Cut(share, "/")
			u.Host, u.Path = host, "/"+rest
		}
	}
	return u.String()
}

func (s pathStyle) same(a, b string) bool { return a == b || s.windows && strings.EqualFold(a, b) }
