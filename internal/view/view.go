// Package view shows a model, its findings, its runs or its test coverage as HTML, SVG or Mermaid.
// docs/diagrams.md describes the pictures, and the sub-packages that make them.
package view

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"caselint/internal/timeline"
	"caselint/internal/view/diagram"
	"caselint/internal/view/mermaid"
	"caselint/internal/view/page"
	"caselint/internal/view/plan"
	"caselint/internal/view/process"
	"caselint/internal/view/svg"
	"caselint/model"
)

// The formats.
const (
	HTML    = "html"
	SVG     = "svg"
	Mermaid = "mermaid"
)

// Formats lists the formats, the default first.
func Formats() []string { return []string{HTML, SVG, Mermaid} }

// formatOf returns the format that a file's name suggests, or "".
func formatOf(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".svg":
		return SVG
	case ".mmd", ".mermaid":
		return Mermaid
	case ".html", ".htm":
		return HTML
	default:
		return ""
	}
}

// newModel draws a document, with no marks yet. The diagram has no sheet if nothing could be read.
func newModel(doc *model.Document) *page.Model {
	m := &page.Model{Path: filepath.ToSlash(doc.Source.Path), Noun: timeline.Noun(doc), Diagram: &diagram.Diagram{}, Marks: diagram.Marks{}}
	switch {
	case doc.Plan != nil:
		m.Diagram = plan.Draw(doc.Plan)
	case doc.BPMN != nil:
		m.Diagram = process.Draw(doc.BPMN, cmp.Or(doc.BPMN.Name, filepath.Base(doc.Source.Path)))
	}
	return m
}

// write shows one model. Only a page has room for its entries and tables.
func write(w io.Writer, format string, m *page.Model) (err error) {
	switch format {
	case SVG:
		_, err = w.Write(svg.File(m.Diagram, m.Marks, m.Summary))
	case Mermaid:
		_, err = w.Write(mermaid.Flowchart(m.Diagram, m.Marks))
	default:
		err = page.Write(w, m.Path+" · caselint", slices.Values([]*page.Model{m}))
	}
	return err
}

// keysOf is a list of one key, or of none.
func keysOf(key diagram.Key) []diagram.Key {
	if key == 0 {
		return nil
	}
	return []diagram.Key{key}
}
