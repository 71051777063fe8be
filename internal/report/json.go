package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"slices"

	"caselint/lint"
)

const jsonIndent = "  "

func writeJSON(w io.Writer, r *lint.Report, _ Options) error {
	err := cmp.Or(writeMember(w, "{", "files", slices.Values(r.Files)), writeMember(w, ",", "findings", r.Findings()))
	if len(r.Errors) > 0 {
		var messages []string
		for _, failure := range r.Errors {
			messages = append(messages, failure.Error())
		}
		err = cmp.Or(err, writeMember(w, ",", "errors", slices.Values(messages)))
	}
	fmt.Fprint(w, "\n}\n")
	return err
}

// writeMember writes a list of the top-level object item by item, so that a long report is never whole in memory.
func writeMember[T any](w io.Writer, opener, key string, items iter.Seq[T]) error {
	const itemIndent = jsonIndent + jsonIndent
	var item bytes.Buffer
	encoder := newEncoder(&item, itemIndent)
	fmt.Fprintf(w, "%s\n%s%q: [", opener, jsonIndent, key)
	separator, closer := "\n", "]"
	for value := range items {
		item.Reset()
		if err := encoder.Encode(value); err != nil {
			return err
		}
		fmt.Fprintf(w, "%s%s%s", separator, itemIndent, bytes.TrimSpace(item.Bytes()))
		separator, closer = ",\n", "\n"+jsonIndent+"]"
	}
	_, err := io.WriteString(w, closer)
	return err
}

func encodeJSON(w io.Writer, value any) error { return newEncoder(w, "").Encode(value) }

func newEncoder(w io.Writer, prefix string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(prefix, jsonIndent)
	return encoder
}
