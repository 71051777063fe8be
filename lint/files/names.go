package files

import (
	"path"
	"path/filepath"
	"strings"
	"unicode"
)

// Stem is a short name for a model. Every Maestro plan has the same file name, so it goes by its folder's.
func Stem(file string) string {
	file = filepath.ToSlash(file)
	stem, _, _ := strings.Cut(path.Base(file), ".")
	if folder := Slug(path.Base(path.Dir(file))); stem == "caseplan" && folder != "" {
		return folder
	}
	return Slug(stem)
}

// Slug makes text fit to be part of a file name on any system.
func Slug(text string) string {
	const maxBytes = 64 // three parts stay within the 255 bytes of a name
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	text = strings.Join(words, "-")
	return strings.ToValidUTF8(text[:min(len(text), maxBytes)], "")
}
