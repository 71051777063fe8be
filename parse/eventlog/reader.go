package eventlog

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"caselint/model"
	"caselint/parse/text"
)

// headSize is how much of a file tells what it is.
const headSize = 64 << 10

// BadLine is an event that cannot be read. Reading can go on after it.
type BadLine struct {
	Line    int
	Message string
}

func (b *BadLine) Error() string { return fmt.Sprintf("line %d: %s", b.Line, b.Message) }

// Input is the text of a log, unpacked and in UTF-8, that has not been read yet.
type Input struct {
	path string
	in   *bufio.Reader
	// Head is the start of the text. It is valid until the input is read.
	Head []byte
}

// Open undoes gzip and any byte-order mark. The path is for messages, and tells YAML by its ending.
func Open(path string, r io.Reader) (*Input, error) {
	raw := bufio.NewReader(r)
	r = raw
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(raw)
		if err != nil {
			return nil, readError(path, err)
		}
		r = unpacked
	}
	input := &Input{path: path, in: bufio.NewReaderSize(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), headSize)}
	head, err := input.in.Peek(headSize)
	switch {
	case len(head) == 0 && !errors.Is(err, io.EOF):
		return nil, readError(path, err)
	case bytes.IndexByte(head[:min(len(head), 4)], 0) >= 0:
		return nil, fmt.Errorf("%s is binary, or UTF-16 with no byte-order mark; save it as UTF-8", path)
	}
	input.Head = head
	return input, nil
}

func readError(path string, err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("cannot read %s: the gzip data is cut off", path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}

// Whole returns all the text, for the formats that are not streamed.
func (i *Input) Whole() ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(i.in, text.MaxSize+1))
	if err != nil {
		return nil, readError(i.path, err)
	}
	if len(data) > text.MaxSize {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB; only JSON Lines and arrays of events can be longer", i.path, text.MaxSize>>20)
	}
	return data, nil
}

// Reader yields the events of a log.
type Reader struct {
	// Scenario holds the name, model and expectation, if the log is a scenario.
	Scenario model.Scenario

	path    string
	pending []model.Event
	next    func() ([]byte, int, error) // nil if the log was read whole
	parser  recordParser
	decoder decoder
}

// Events starts to read the input as JSON Lines, a JSON array or a scenario, whichever it is.
// A scenario is read at once, and any problem in it is an error.
func (i *Input) Events() (*Reader, error) {
	r, split := &Reader{path: i.path}, &splitter{in: i.in}
	switch layout := layoutOf(i.path, i.Head); layout {
	case jsonLines:
		if bytes.Contains(i.Head, []byte("}\r{")) && !bytes.Contains(i.Head, []byte("\n")) {
			return nil, fmt.Errorf("the lines of %s end in a carriage return alone; save it with LF or CRLF", i.path)
		}
		r.next = split.nextLine
	case jsonArray, jsonObjects:
		r.next, split.isArray = split.nextValue, layout == jsonArray
	case document:
		data, err := i.Whole()
		if err != nil {
			return nil, err
		}
		file := ParseScenario(i.path, data)
		if err := file.Err(); err != nil {
			return nil, err
		}
		r.Scenario, r.pending = file.Scenario, file.Scenario.Events
	}
	return r, nil
}

// Next reads an event. The error is io.EOF at the end, a [*BadLine], or else the end of reading.
func (r *Reader) Next(event *model.Event) error {
	if r.next == nil {
		if len(r.pending) == 0 {
			return io.EOF
		}
		*event, r.pending = r.pending[0], r.pending[1:]
		return nil
	}
	record, line, err := r.next()
	if err != nil {
		if _, isBad := errors.AsType[*BadLine](err); isBad || errors.Is(err, io.EOF) {
			return err
		}
		return readError(fmt.Sprintf("%s from line %d on", r.path, line), err)
	}
	node, err := r.parser.parse(record)
	if err != nil {
		return &BadLine{line, err.Error()}
	}
	*event, r.decoder.problems = model.Event{Line: line}, r.decoder.problems[:0]
	if r.decoder.event(node, event); len(r.decoder.problems) > 0 {
		return &BadLine{line, sentence(&r.decoder.problems[0])}
	}
	return nil
}

// ParseEvent reads the JSON of one event.
func ParseEvent(record string) (model.Event, error) {
	r := Reader{next: func() ([]byte, int, error) { return []byte(record), 0, nil }}
	var event model.Event
	if bad, isBad := errors.AsType[*BadLine](r.Next(&event)); isBad {
		return event, errors.New(bad.Message)
	}
	return event, nil
}
