// Package model holds plans, processes, log events and results as plain data.
// Every element keeps the place in its file that it came from.
package model

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Span is a half-open range of bytes in [Source.Text].
type Span struct{ Start, End int32 }

// SpanOf makes a span from byte offsets. Files are limited to far less than 2 GiB.
func SpanOf(start, end int) Span { return Span{int32(start), int32(end)} }

// Contains reports whether the offset lies in the span or at its end.
func (s Span) Contains(offset int32) bool { return s.Start <= offset && offset <= s.End }

// Source is the text of one file, decoded to UTF-8, without a byte-order mark.
type Source struct {
	Path string
	Text string
	// Encoding is the IANA name of the encoding on disk, or "" for UTF-8. With BOM it lets a fix be saved as the file was.
	Encoding string
	BOM      bool

	indexOnce, widthsOnce sync.Once
	lineStarts            []int32
	widths                []width // cumulative, at every widthStride bytes, so that a minified file costs no more than another
}

// Position is a place in a file. All three numbers count from 1.
type Position struct {
	Line        int
	Column      int // in characters
	UTF16Column int
}

type width struct{ runes, utf16 int32 }

const widthStride = 256

func (w width) after(text string) width {
	for i := range len(text) {
		if b := text[i]; utf8.RuneStart(b) {
			w.runes++
			w.utf16++
			if b >= 0xF0 { // outside the basic plane: a surrogate pair
				w.utf16++
			}
		}
	}
	return w
}

func (s *Source) index() {
	s.indexOnce.Do(func() {
		s.lineStarts = append(make([]int32, 0, strings.Count(s.Text, "\n")+1), 0)
		for start := 0; ; {
			line, _, more := strings.Cut(s.Text[start:], "\n")
			for at := 0; ; { // a carriage return that no line feed follows ends a line too
				length := strings.IndexByte(line[at:], '\r')
				if at += length + 1; length < 0 || more && at == len(line) {
					break
				}
				s.lineStarts = append(s.lineStarts, int32(start+at))
			}
			if !more {
				return
			}
			start += len(line) + 1
			s.lineStarts = append(s.lineStarts, int32(start))
		}
	})
}

// widthOf measures the text between two offsets.
func (s *Source) widthOf(start, end int32) width {
	if end-start <= 2*widthStride {
		return width{}.after(s.Text[start:end])
	}
	s.widthsOnce.Do(func() {
		s.widths = make([]width, 1, len(s.Text)/widthStride+1)
		for at := 0; at+widthStride <= len(s.Text); at += widthStride {
			s.widths = append(s.widths, s.widths[len(s.widths)-1].after(s.Text[at:at+widthStride]))
		}
	})
	before := func(offset int32) width {
		block := offset / widthStride
		return s.widths[block].after(s.Text[block*widthStride : offset])
	}
	from, to := before(start), before(end)
	return width{to.runes - from.runes, to.utf16 - from.utf16}
}

// Position converts a byte offset to a line and column.
func (s *Source) Position(offset int32) Position {
	s.index()
	offset = max(0, min(offset, int32(len(s.Text))))
	line := sort.Search(len(s.lineStarts), func(i int) bool { return s.lineStarts[i] > offset })
	before := s.widthOf(s.lineStarts[line-1], offset)
	return Position{Line: line, Column: int(before.runes) + 1, UTF16Column: int(before.utf16) + 1}
}

// Line returns the span of a line, counted from 1, without its line break. Past the last line it is empty.
func (s *Source) Line(number int) Span {
	s.index()
	span := SpanOf(len(s.Text), len(s.Text))
	if number > len(s.lineStarts) {
		return span
	}
	number = max(number, 1)
	span.Start = s.lineStarts[number-1]
	if number < len(s.lineStarts) {
		span.End = s.lineStarts[number]
	}
	for span.End > span.Start && (s.Text[span.End-1] == '\n' || s.Text[span.End-1] == '\r') {
		span.End--
	}
	return span
}

// Offset converts a line and a column in characters to a byte offset. A column past the line's end gives that end.
func (s *Source) Offset(line, column int) int32 {
	return s.offset(line, column, func(w width) int32 { return w.runes })
}

// OffsetUTF16 is [Source.Offset] for a column in UTF-16 code units.
func (s *Source) OffsetUTF16(line, column int) int32 {
	return s.offset(line, column, func(w width) int32 { return w.utf16 })
}

func (s *Source) offset(line, column int, unit func(width) int32) int32 {
	span := s.Line(line)
	return span.Start + int32(sort.Search(int(span.End-span.Start), func(i int) bool {
		return int(unit(s.widthOf(span.Start, span.Start+int32(i)+1))) >= column
	}))
}

// Slice returns the text of a span.
func (s *Source) Slice(span Span) string { return s.Text[span.Start:span.End] }
