package report

import (
	"encoding/json"
	"io"
	"slices"

	"caselint/lint"
)

func writeJSON(w io.Writer, r *lint.Report, _ Options) error {
	var errs []string
	for _, err := range r.Errors {
		errs = append(errs, err.Error())
	}
	return encodeJSON(w, struct {
		Files    []*lint.File    `json:"files"`
		Findings []*lint.Finding `json:"findings"`
		Errors   []string        `json:"errors,omitempty"`
	}{append([]*lint.File{}, r.Files...), slices.AppendSeq([]*lint.Finding{}, r.Findings()), errs})
}

func encodeJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
