// Package text turns the bytes of a file into a [model.Source], and edited text back into bytes of the same kind.
package text

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"caselint/model"
)

// MaxSize is the size in bytes of the largest file that is read.
const MaxSize = 64 << 20

const (
	byteOrderMark = "\uFEFF"
	saveAsUTF8    = "save the file as UTF-8"
)

// Decode reads a file as UTF-8, or as UTF-16 if it starts with that byte-order mark.
// The source is never nil: beside a problem it holds as much as could be read.
func Decode(path string, data []byte) (*model.Source, *model.Problem) {
	return DecodeAs(path, data, "")
}

// DecodeAs is [Decode] for a file that declares its encoding by an IANA name. A byte-order mark overrules the name.
func DecodeAs(path string, data []byte, name string) (*model.Source, *model.Problem) {
	src := &model.Source{Path: path}
	if len(data) > MaxSize {
		return src, problemAt(0, fmt.Sprintf("the file is larger than the limit of %d MiB", MaxSize>>20), "split it into smaller files")
	}
	data, src.Encoding, src.BOM = cutMark(data, name)
	if src.Encoding != "" {
		charset, err := lookUp(src.Encoding)
		if err == nil {
			data, err = charset.NewDecoder().Bytes(data)
		}
		if err != nil {
			return src, problemAt(0, err.Error(), saveAsUTF8)
		}
	}
	src.Text = string(data)
	if at := strings.IndexByte(src.Text, 0); at >= 0 {
		src.Text = strings.ToValidUTF8(src.Text[:at], "\uFFFD")
		return src, problemAt(len(src.Text), "the file holds a zero byte: it is binary, or UTF-16 with no byte-order mark", saveAsUTF8)
	}
	if !utf8.Valid(data) {
		at := firstInvalid(data)
		src.Text = strings.ToValidUTF8(src.Text, "\uFFFD")
		return src, problemAt(at, fmt.Sprintf("byte 0x%02X is not valid UTF-8", data[at]), saveAsUTF8)
	}
	return src, nil
}

// Encode returns the bytes of a text in the encoding that the source had on disk, with its byte-order mark.
func Encode(src *model.Source, text string) ([]byte, error) {
	if src.BOM {
		text = byteOrderMark + text
	}
	if src.Encoding == "" {
		return []byte(text), nil
	}
	charset, err := lookUp(src.Encoding)
	if err != nil {
		return nil, err
	}
	data, err := charset.NewEncoder().Bytes([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("the text cannot be saved as %s: %w", src.Encoding, err)
	}
	return data, nil
}

// cutMark removes a byte-order mark and settles the encoding, which is "" for UTF-8.
func cutMark(data []byte, declared string) (rest []byte, name string, marked bool) {
	for _, form := range [...]struct{ mark, name string }{{byteOrderMark, ""}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}} {
		if rest, ok := bytes.CutPrefix(data, []byte(form.mark)); ok {
			return rest, form.name, true
		}
	}
	if strings.EqualFold(declared, "UTF-8") || strings.EqualFold(declared, "UTF8") {
		declared = ""
	}
	return data, declared, false
}

func lookUp(name string) (encoding.Encoding, error) {
	charset, err := ianaindex.IANA.Encoding(name)
	if err != nil || charset == nil {
		return nil, fmt.Errorf("the encoding %q is not supported", name)
	}
	return charset, nil
}

func firstInvalid(data []byte) int {
	for at := 0; ; {
		r, size := utf8.DecodeRune(data[at:])
		if r == utf8.RuneError && size <= 1 {
			return at
		}
		at += size
	}
}

func problemAt(offset int, message, help string) *model.Problem {
	return &model.Problem{Kind: model.ProblemSyntax, Span: model.SpanOf(offset, offset), Message: message, Help: help}
}
