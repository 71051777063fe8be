package xmlread

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
)

// standardOutline lists the elements and unprefixed attributes that encoding/xml finds.
func standardOutline(text string) (outline []string, err error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return outline, nil
		} else if err != nil {
			return nil, err
		}
		if start, ok := token.(xml.StartElement); ok {
			outline = append(outline, "<"+start.Name.Local)
			for _, a := range start.Attr {
				outline = append(outline, a.Name.Local, spaced(a.Value))
			}
		}
	}
}

// spaced hides the one difference: encoding/xml does not turn the line breaks of a value into spaces.
func spaced(value string) string { return strings.Join(strings.Fields(value), " ") }

func (r *Reader) outline(depth int) (outline []string) {
	for r.Child(depth) {
		outline = append(outline, "<"+r.Local)
		for _, a := range r.attrs {
			outline = append(outline, a.name[strings.IndexByte(a.name, ':')+1:], spaced(r.valueOf(&a).Text))
		}
		outline = append(outline, r.outline(depth+1)...)
	}
	return outline
}

// FuzzAgainstEncodingXML holds that what encoding/xml refuses is refused, and that what both accept is read alike.
// The converse does not hold, as encoding/xml accepts much that is malformed.
func FuzzAgainstEncodingXML(f *testing.F) {
	for _, c := range malformed {
		f.Add(c.text)
	}
	for _, text := range wellFormed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r := New(text, classify)
		ours := r.outline(0)
		r.Finish()
		for _, problem := range r.Problems {
			if span := problem.Span; span.Start > span.End || int(span.End) > len(text) {
				t.Fatalf("%q has the span %v", problem.Message, span)
			}
		}
		if r.Malformed {
			return
		}
		theirs, err := standardOutline(text)
		if err != nil {
			t.Fatalf("accepted, but encoding/xml says: %v", err)
		}
		if !slices.Equal(ours, theirs) {
			t.Fatalf("read %q, but encoding/xml reads %q", ours, theirs)
		}
	})
}
