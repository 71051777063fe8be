// Package page writes the HTML report: one file that holds its diagrams, data, styles and script, and may load nothing.
package page

import (
	"bufio"
	"crypto/sha256"
	_ "embed" // the parts of the page
	"encoding/base64"
	"fmt"
	"html"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"caselint/internal/view/diagram"
	"caselint/internal/view/playback"
	"caselint/internal/view/svg"
	"caselint/internal/view/typeset"
)

var (
	//go:embed assets/body.html
	body string
	//go:embed assets/page.css
	pageStyle string
	//go:embed assets/dom.js
	domScript string
	//go:embed assets/canvas.js
	canvasScript string
	//go:embed assets/player.js
	playerScript string
	//go:embed assets/report.js
	reportScript string
)

// Model is all that the page shows of one file.
type Model struct {
	Path    string  `json:"path"`
	Noun    string  `json:"noun"`    // "case" or "process"
	Verdict Chip    `json:"verdict"` // in a word or two
	Summary string  `json:"summary"` // in a sentence
	Entries []Entry `json:"entries"`
	Tables  []Table `json:"tables"`

	Diagram *diagram.Diagram `json:"-"`
	Marks   diagram.Marks    `json:"-"`
}

// Chip is a word with a tone.
type Chip struct {
	Text string `json:"text"`
	Tone Tone   `json:"tone"`
}

// Tone is the name of a badge: a severity or a state.
type Tone string

// Entry is something to choose beside the diagram: a finding, a run, or a gap in the tests.
type Entry struct {
	Tone    Tone          `json:"tone"`
	Title   string        `json:"title"`
	Label   string        `json:"label"` // the rule, and the place
	Keys    []diagram.Key `json:"keys,omitempty"`
	Help    string        `json:"help,omitempty"`
	Why     string        `json:"why,omitempty"`
	Excerpt []string      `json:"excerpt,omitempty"` // before, at and after the place
	Related []Row         `json:"related,omitempty"`
	Assumes []string      `json:"assumes,omitempty"`
	Run     *playback.Run `json:"run,omitempty"`
}

// Table is a list of figures.
type Table struct {
	Title string `json:"title"`
	Rows  []Row  `json:"rows"`
}

// Row is a line of text that may point at the diagram.
type Row struct {
	Text   string        `json:"text"`
	Detail string        `json:"detail,omitempty"`
	Figure string        `json:"figure,omitempty"`
	Share  float64       `json:"share,omitzero"` // from 0 to 1
	Keys   []diagram.Key `json:"keys,omitempty"`
}

// Write writes a page. It takes the models one at a time, so that a report of many needs little memory.
func Write(out io.Writer, title string, models iter.Seq[*Model]) error {
	// A browser hashes the text with its line ends normalised, as a checkout on Windows may not have them.
	style := strings.ReplaceAll(svg.Style()+pageStyle, "\r", "")
	script := strings.ReplaceAll(domScript+canvasScript+playerScript+reportScript, "\r", "")
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '%s'; script-src '%s'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
<svg class="definitions" aria-hidden="true">%s</svg>
%s`, hash(style), hash(script), html.EscapeString(typeset.Clean(title)), style, svg.Badges(), body)
	for m := range models {
		if err := writeModel(w, m); err != nil {
			return err
		}
	}
	fmt.Fprintf(w, "<script type=\"module\">%s</script>\n</body>\n</html>\n", script)
	return w.Flush()
}

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}

// writeModel writes a template, which costs the browser no layout until its model is chosen.
func writeModel(w *bufio.Writer, m *Model) error {
	data := struct {
		*Model
		Opens map[diagram.Key]int `json:"opens"` // the sheet of each collapsed subprocess
	}{m, map[diagram.Key]int{}}
	numbers := map[*diagram.Sheet]int{}
	for i, sheet := range m.Diagram.Sheets {
		numbers[sheet] = i
	}
	fmt.Fprintln(w, `<template class="model">`)
	for _, sheet := range m.Diagram.Sheets {
		fmt.Fprintf(w, "%s", svg.Sheet(sheet, m.Marks))
		for _, shape := range sheet.Shapes {
			if shape.Opens != nil {
				data.Opens[shape.Key] = numbers[shape.Opens]
			}
		}
	}
	fmt.Fprint(w, `<script type="application/json">`)
	text, err := json.Marshal(data, json.Deterministic(true), jsontext.EscapeForHTML(true), jsontext.AllowInvalidUTF8(true))
	fmt.Fprintf(w, "%s</script></template>\n", text)
	return err
}
