// Package mermaid writes a diagram as a Mermaid flowchart, which code hosts draw in pull requests. Mermaid lays it out itself.
package mermaid

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"caselint/internal/view/diagram"
	"caselint/internal/view/typeset"
)

// chart is a flowchart on its way. Its ids are made up, so no name can be taken for syntax.
type chart struct {
	bytes.Buffer
	marks    diagram.Marks
	ids      map[*diagram.Shape]string
	children map[*diagram.Shape][]*diagram.Shape
}

// Flowchart returns all the sheets as one chart. Marks become words in the labels.
func Flowchart(d *diagram.Diagram, marks diagram.Marks) []byte {
	c := &chart{marks: marks, ids: map[*diagram.Shape]string{}}
	c.line(0, "flowchart LR")
	c.line(1, "accTitle: %s", escape(cmp.Or(typeset.Clean(d.Title), "Diagram")))
	for i, sheet := range d.Sheets {
		if len(d.Sheets) == 1 {
			c.sheet(sheet, 1)
			break
		}
		c.group(1, "sheet"+strconv.Itoa(i+1), escape(sheet.Title), func() { c.sheet(sheet, 2) })
	}
	c.line(1, "classDef thick stroke-width:3px")
	c.line(1, "classDef dashed stroke-dasharray:6 4")
	return c.Bytes()
}

func (c *chart) line(depth int, format string, args ...any) {
	fmt.Fprintf(c, strings.Repeat("  ", min(depth, 8))+format+"\n", args...)
}

func (c *chart) group(depth int, id, label string, content func()) {
	c.line(depth, `subgraph %s["%s"]`, id, cmp.Or(label, " "))
	c.line(depth+1, "direction LR")
	content()
	c.line(depth, "end")
}

func (c *chart) sheet(sheet *diagram.Sheet, depth int) {
	c.children = map[*diagram.Shape][]*diagram.Shape{}
	for _, shape := range sheet.Shapes {
		if shape.Kind != diagram.Tag && shape.Kind != diagram.Group {
			c.children[shape.Parent] = append(c.children[shape.Parent], shape)
		}
	}
	c.shapes(c.children[nil], depth)
	for _, shape := range sheet.Shapes {
		if host, event := c.ids[shape.Host], c.ids[shape]; host != "" && event != "" {
			c.line(depth, "%s -.-o %s", host, event)
		}
	}
	for _, edge := range sheet.Edges {
		c.edge(edge, depth)
	}
}

func (c *chart) shapes(shapes []*diagram.Shape, depth int) {
	for _, shape := range shapes {
		id := "n" + strconv.Itoa(len(c.ids)+1)
		c.ids[shape] = id
		label := c.label(shape)
		if shape.Kind.IsBackdrop() && len(c.children[shape]) > 0 {
			c.group(depth, id, label, func() { c.shapes(c.children[shape], depth+1) })
			continue
		}
		class := ""
		if shape.Outline&diagram.Thick != 0 {
			class = ":::thick"
		} else if shape.Outline&(diagram.Dashed|diagram.Dotted) != 0 {
			class = ":::dashed"
		}
		left, right := brackets(shape.Kind)
		c.line(depth, `%s%s"%s"%s%s`, id, left, label, right, class)
	}
}

func (c *chart) label(shape *diagram.Shape) string {
	name := escape(shape.Name)
	switch {
	case shape.Kind == diagram.Stage:
		lines := []string{"<b>" + cmp.Or(name, " ") + "</b>", "<i>" + shape.Role + "</i>" + c.marked(shape.Key)}
		for _, task := range c.children[shape] {
			lines = append(lines, "• "+escape(task.Name)+c.marked(task.Key))
		}
		return strings.Join(lines, "<br>")
	case shape.Kind == diagram.Ending:
		return name
	case name == "":
		name = "<i>" + escape(shape.Role) + "</i>"
	case shape.Kind == diagram.Event || shape.Kind == diagram.Gateway:
		name += "<br><i>" + escape(shape.Role) + "</i>"
	}
	return name + c.marked(shape.Key)
}

func (c *chart) marked(key diagram.Key) string {
	mark := c.marks[key]
	words := []string{mark.Severity, string(mark.State), mark.Note}
	if mark.Tokens > 0 {
		words = append(words, "waiting: "+strconv.Itoa(mark.Tokens))
	}
	if words = slices.DeleteFunc(words, func(word string) bool { return word == "" }); len(words) == 0 {
		return ""
	}
	return " <b>(" + escape(strings.Join(words, ", ")) + ")</b>"
}

func brackets(kind diagram.Kind) (left, right string) {
	switch kind {
	case diagram.Event, diagram.Trigger, diagram.Ending:
		return "([", "])"
	case diagram.Gateway:
		return "{{", "}}"
	case diagram.DataStore:
		return "[(", ")]"
	case diagram.DataObject:
		return "[/", "/]"
	case diagram.Annotation:
		return ">", "]"
	case diagram.Pool, diagram.Lane:
		return "[", "]"
	default:
		return "(", ")"
	}
}

func (c *chart) edge(edge *diagram.Edge, depth int) {
	from, to := c.ids[edge.From], c.ids[edge.To]
	if from == "" || to == "" {
		return
	}
	arrow := "-.->"
	switch {
	case edge.Kind == diagram.Flow:
		arrow = "-->"
	case edge.Kind == diagram.Interrupt:
		arrow = "==>"
	case edge.Head == diagram.NoTip:
		arrow = "-.-"
	}
	label := escape(edge.Name)
	if label == "" && edge.Tail == diagram.Slash {
		label = "<i>default</i>"
	}
	if label = strings.TrimSpace(label + c.marked(edge.Key)); label != "" {
		arrow += `|"` + label + `"|`
	}
	c.line(depth, "%s %s %s", from, arrow, to)
}

// escape makes text safe in a quoted label, where Mermaid reads HTML, Markdown, icons, formulas and
// directives. All punctuation that any of those uses becomes an entity code.
func escape(text string) string {
	var escaped strings.Builder
	var previous rune
	text = typeset.Clean(text)
	for at, r := range text {
		switch {
		// Mermaid takes any line that holds "direction" and a space for that statement.
		case r == ' ' && strings.HasSuffix(text[:at], "direction"):
			escaped.WriteString("#32;")
		// It looks for formulas, line breaks, icons and its own marks for entity codes after decoding, so a word joiner splits those.
		case strings.ContainsRune(`$\ﬂ¶`, r), r == ':' && strings.HasPrefix(text[at:], ":fa-"):
			fmt.Fprintf(&escaped, "#%d;#8288;", r)
		case r > unicode.MaxASCII, unicode.IsLetter(r), unicode.IsDigit(r),
			strings.ContainsRune(" ,?'/=", r), r == '-' && unicode.IsLetter(previous):
			escaped.WriteRune(r)
		default:
			fmt.Fprintf(&escaped, "#%d;", r)
		}
		previous = r
	}
	return escaped.String()
}
