package eventlog

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// layout is the way in which a file holds its events.
type layout int

const (
	jsonLines   layout = iota
	jsonArray          // of events
	jsonObjects        // events one after another, each on several lines, as jq prints them
	document           // a scenario, or YAML, which is read whole
)

// layoutOf tells the layout from the start of a file. In doubt it is JSON Lines, whose first line may be a bad one.
func layoutOf(path string, head []byte) layout {
	if name := strings.ToLower(strings.TrimSuffix(path, ".gz")); strings.HasSuffix(name, ".yaml") || strings.HasSuffix(name, ".yml") {
		return document
	}
	head = bytes.TrimSpace(head)
	firstLine, rest, _ := bytes.Cut(head, []byte("\n"))
	moreEvents := bytes.HasPrefix(bytes.TrimLeft(rest, "\r\n"), []byte("{"))
	switch {
	case bytes.HasPrefix(head, []byte("[")):
		if next := bytes.TrimSpace(head[1:]); len(next) == 0 || next[0] == '{' || next[0] == ']' || !moreEvents {
			return jsonArray
		}
		return jsonLines
	case bytes.HasPrefix(head, []byte("{")):
		isEvent, isScenario, end := firstObject(head)
		switch {
		case isEvent && end > len(firstLine) && len(bytes.TrimSpace(firstLine)) > 0 && !moreEvents:
			return jsonObjects
		case isScenario && !isEvent, !isEvent && !moreEvents && len(rest) > 0:
			return document
		}
		return jsonLines
	}
	for line := range bytes.Lines(head) {
		if bytes.HasPrefix(line, []byte("events:")) || bytes.HasPrefix(line, []byte("- ")) || bytes.HasPrefix(line, []byte(`  "events"`)) ||
			string(bytes.TrimSpace(line)) == "[" {
			return document
		}
	}
	return jsonLines
}

// firstObject looks at the keys of the object that starts the text, as far as they can be read.
func firstObject(head []byte) (hasType, hasEvents bool, end int) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(head), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, err := decoder.ReadToken()
	for err == nil && decoder.PeekKind() == '"' {
		var key jsontext.Token
		if key, err = decoder.ReadToken(); err == nil {
			hasType, hasEvents = hasType || key.String() == "type", hasEvents || key.String() == "events"
			err = decoder.SkipValue()
		}
	}
	return hasType, hasEvents, int(decoder.InputOffset())
}
