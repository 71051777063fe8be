package xmlread

import (
	"encoding/binary"
	"encoding/xml"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const whiteSpace = " \t\r\n"

func isSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

// isCharacter reports whether XML 1.0 allows the character in a document.
func isCharacter(c rune) bool {
	return c >= ' ' && c <= 0xD7FF || c == '\n' || c == '\t' || c == '\r' ||
		c >= 0xE000 && c <= 0xFFFD || c >= 0x10000 && c <= unicode.MaxRune
}

// checkCharacters reports the first character that XML does not allow.
func (r *Reader) checkCharacters(data []byte) {
	for at := 0; at < len(data); {
		if at+8 <= len(data) && plainASCII(binary.LittleEndian.Uint64(data[at:])) {
			at += 8
			continue
		}
		c, size := utf8.DecodeRune(data[at:])
		if c == utf8.RuneError && size == 1 {
			r.fault(at, at+1, "save the file as UTF-8", "byte 0x%02X is not valid UTF-8", data[at])
			r.done = true
			return
		}
		if !isCharacter(c) {
			r.fault(at, at+size, "remove it", "XML does not allow the character %U", c)
			r.done = slices.Contains(data[at:], 0) // the lexer takes a NUL for the end
			return
		}
		at += size
	}
}

// plainASCII reports whether eight bytes are all ASCII, with no control character but tabs and line breaks.
func plainASCII(word uint64) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	// For a byte below 0x80, adding 0x80-n sets its high bit if it is at least n, and carries nothing over.
	printable := word + (0x80-' ')*ones
	tabOrFeed := (word + (0x80-'\t')*ones) &^ (word + (0x80-'\n'-1)*ones)
	carriageReturn := (word + (0x80-'\r')*ones) &^ (word + (0x80-'\r'-1)*ones)
	return (printable|tabOrFeed|carriageReturn)&^word&highBits == highBits
}

// nameBytes tells for each byte whether it may begin a name (2), may only continue one (1), or needs a closer look (0).
const nameBytes = "" +
	"00000000000000000000000000000000" + "00000000000001101111111111000000" +
	"02222222222222222222222222200002" + "02222222222222222222222222200000" +
	"0000000000000000000000000000000000000000000000000000000000000000" +
	"0000000000000000000000000000000000000000000000000000000000000000"

// checkName reports whether a name is valid, and where the colon after its prefix is, or -1.
func checkName(name string) (colon int, ok bool) {
	colon = -1
	ascii := true
	for i := range len(name) {
		switch c := name[i]; {
		case nameBytes[c] != '0':
		case c == ':' && colon < 0:
			colon = i
		case c >= utf8.RuneSelf:
			ascii = false
		default:
			return -1, false
		}
	}
	if !ascii && !isUnicodeName(name) {
		return -1, false
	}
	return colon, startsName(name) && (colon < 0 || startsName(name[colon+1:]))
}

func startsName(name string) bool {
	return name != "" && (nameBytes[name[0]] == '2' || name[0] >= utf8.RuneSelf)
}

// isUnicodeName leaves the rare name outside ASCII to encoding/xml, which has the tables of the standard.
func isUnicodeName(name string) bool {
	_, err := xml.NewDecoder(strings.NewReader("<" + name + ">")).RawToken()
	return err == nil
}

// longestReference bounds the search for the semicolon of a reference.
const longestReference = 32

// reference decodes the entity or character reference at the start of text.
// Size is 0 if the text starts with none, and c is negative if it stands for no character.
func reference(text string) (c rune, size int) {
	end := strings.IndexByte(text[:min(len(text), longestReference)], ';')
	if end < 0 {
		return -1, 0
	}
	name := text[1:end]
	switch name {
	case "quot":
		return '"', end + 1
	case "amp":
		return '&', end + 1
	case "lt":
		return '<', end + 1
	case "gt":
		return '>', end + 1
	case "apos":
		return '\'', end + 1
	}
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		if _, ok := checkName(name); !ok {
			return -1, 0
		}
		return -1, end + 1
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if code, err := strconv.ParseUint(digits, base, 31); err == nil && isCharacter(rune(code)) {
		return rune(code), end + 1
	}
	return -1, end + 1
}

// checkReferences checks each "&" in a stretch of text or an attribute's value.
func (r *Reader) checkReferences(start, end int) {
	if r.ampersand < start {
		r.ampersand = r.find(start, "&")
	}
	for at := r.ampersand; at < end && !r.done; at = r.ampersand {
		switch c, size := reference(r.text[at:end]); {
		case c >= 0:
		case size == 0:
			if at == 0 || r.text[at-1] != '&' { // "&&" is one mistake
				r.fault(at, at+1, "write each `&` as &amp;", "this `&` starts no entity")
			}
		case r.text[at+1] == '#':
			r.fault(at, at+size, "remove it", "%s stands for no character that XML allows", brief(r.text[at:at+size]))
		default:
			r.fault(at, at+size, "write the character itself; only &amp; &lt; &gt; &quot; and &apos; are defined",
				"unknown entity %s", r.text[at:at+size])
		}
		r.ampersand = r.find(at+1, "&")
	}
}

// context is where a piece of text stands, which decides how it is decoded.
type context uint8

const (
	inText context = iota
	inSection
	inAttribute
)

// appendDecoded replaces references and normalises line breaks, as XML 1.0 sections 2.11 and 3.3.3 ask.
func appendDecoded(out []byte, raw string, where context) []byte {
	for i := 0; i < len(raw); i++ {
		b := raw[i]
		switch {
		case b == '&' && where != inSection:
			if c, size := reference(raw[i:]); c >= 0 {
				out = utf8.AppendRune(out, c)
				i += size - 1
				continue
			}
		case b == '\r' && i+1 < len(raw) && raw[i+1] == '\n':
			continue
		case b < ' ' && where == inAttribute:
			b = ' '
		case b == '\r':
			b = '\n'
		}
		out = append(out, b)
	}
	return out
}
