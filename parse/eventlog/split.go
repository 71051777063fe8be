package eventlog

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"caselint/parse/tree"
)

// MaxEventSize is the size in bytes of the longest line of a log, or the longest event of an array.
const MaxEventSize = 4 << 20

// splitter cuts a log into records, each the text of one event. It checks no syntax,
// so that a broken record costs none of the others.
type splitter struct {
	in      *bufio.Reader
	line    int // the lines that have ended so far
	record  []byte
	isArray bool
	opened  bool // the array's bracket has been passed
	closed  bool
}

// keep adds to the record, but never more than shows that it is too long.
func (s *splitter) keep(part ...byte) {
	if len(s.record) <= MaxEventSize {
		s.record = append(s.record, part...)
	}
}

func (s *splitter) kept(line int) ([]byte, int, error) {
	if len(s.record) > MaxEventSize {
		return nil, line, &BadLine{line, fmt.Sprintf("the event is longer than the limit of %d MiB", MaxEventSize>>20)}
	}
	return s.record, line, nil
}

// nextLine returns the next line that is not blank, and its number.
func (s *splitter) nextLine() ([]byte, int, error) {
	for {
		s.record = s.record[:0]
		part, err := s.in.ReadSlice('\n')
		for errors.Is(err, bufio.ErrBufferFull) {
			s.keep(part...)
			part, err = s.in.ReadSlice('\n')
		}
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, s.line + 1, err
		}
		s.line++
		if len(s.record) > 0 {
			s.keep(bytes.TrimRight(part, "\r\n")...)
			return s.kept(s.line)
		}
		// Files that were joined end to end have a byte-order mark in the middle.
		if part = bytes.TrimSpace(bytes.TrimPrefix(part, []byte("\uFEFF"))); len(part) > 0 {
			return part, s.line, nil
		}
		if err != nil {
			return nil, s.line, err
		}
	}
}

// nextValue returns the next item of an array, or the next of several objects that may span lines.
func (s *splitter) nextValue() ([]byte, int, error) {
	for {
		b, err := s.in.ReadByte()
		switch {
		case errors.Is(err, io.EOF) && s.isArray && !s.closed:
			s.closed = true
			return nil, s.line + 1, &BadLine{s.line + 1, "the log ends before its closing ]; it may be cut off"}
		case err != nil:
			return nil, s.line + 1, err
		case b == '\n':
			s.line++
		case b == ' ', b == '\t', b == '\r', b == ',':
		case b == '[' && s.isArray && (!s.opened || s.closed):
			s.opened, s.closed = true, false
		case b == ']' && s.isArray && !s.closed:
			s.closed = true
		default:
			line := s.line + 1
			s.record = append(s.record[:0], b)
			if b == '{' || b == '[' {
				s.restOfContainer(b)
			} else {
				s.restOfStray()
			}
			return s.kept(line)
		}
	}
}

// restOfContainer reads on to the matching bracket. A brace where an object can have none
// begins the next event: the one before it was cut off.
func (s *splitter) restOfContainer(first byte) {
	var open [tree.MaxDepth]byte
	open[0] = first
	depth, previous, inString := 1, first, false
	for depth > 0 {
		b, err := s.in.ReadByte()
		switch {
		case err != nil:
			return // the next read meets it again
		case b == '\n':
			s.line++
			inString, previous = false, endOfLine(inString, previous)
		case inString:
			inString = b != '"' || previous == '\\'
			if previous == '\\' {
				previous = '"'
			} else {
				previous = b
			}
		case b == ' ', b == '\t', b == '\r':
		case b == '{' && previous != ':' && open[min(depth, len(open))-1] == '{':
			_ = s.in.UnreadByte() // it cannot fail after a read
			return
		case b == '{', b == '[':
			open[min(depth, len(open)-1)] = b
			depth, previous = depth+1, b
		case b == '}', b == ']':
			depth, previous = depth-1, b
		default:
			inString, previous = b == '"', b
		}
		s.keep(b)
	}
}

// endOfLine returns the last byte that counts at a line break, which also ends a string that was left open.
func endOfLine(inString bool, previous byte) byte {
	if inString {
		return '"'
	}
	return previous
}

// restOfStray reads text that is no event, up to the next event or the end of the line or array.
func (s *splitter) restOfStray() {
	for {
		b, err := s.in.ReadByte()
		if err != nil {
			return
		}
		if b == '\n' || b == '{' || b == ']' {
			_ = s.in.UnreadByte() // it cannot fail after a read
			return
		}
		s.keep(b)
	}
}
