package eventlog

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/model"
)

// lineWidth is the width up to which an expectation, or one of its parts, stays on one line.
const lineWidth = 110

// Format writes a scenario as JSON that people can read and edit: an event to a line.
func Format(scenario *model.Scenario) []byte {
	var out bytes.Buffer
	out.WriteString("{\n")
	for _, member := range [][2]string{{"name", scenario.Name}, {"model", scenario.Model}, {"generated", scenario.Generated}} {
		if member[1] != "" {
			fmt.Fprintf(&out, "  %q: %s,\n", member[0], model.FormatValue(member[1]))
		}
	}
	events := make([]string, len(scenario.Events))
	for i := range events {
		events[i] = FormatEvent(&scenario.Events[i])
	}
	out.WriteString(`  "events": ` + block("[", events, "]", "  "))
	if scenario.Expect != nil {
		out.WriteString(",\n  \"expect\": " + formatExpectation(scenario.Expect, "  "))
	}
	out.WriteString("\n}\n")
	return out.Bytes()
}

// FormatEvent writes an event as a line of a log, without the line break.
func FormatEvent(event *model.Event) string {
	text := model.FormatValue(event)
	if event.Type == model.EventAssume && event.Value == nil {
		return strings.TrimSuffix(text, "}") + `, "value": null}`
	}
	return text
}

// formatExpectation writes the value of a key that stands at that indent.
func formatExpectation(expect *model.Expectation, indent string) string {
	if text := model.FormatValue(expect); len(text) <= lineWidth {
		return text
	}
	return block("{", expectationParts(expect, indent, "%q: %s"), "}", indent)
}

// expectationParts writes each key and value of an expectation in a format.
func expectationParts(expect *model.Expectation, indent, format string) []string {
	var parts []string
	add := func(key, text string) { parts = append(parts, fmt.Sprintf(format, key, text)) }
	if expect.Status != "" {
		add("status", model.FormatValue(expect.Status))
	}
	if len(expect.Stages) > 0 {
		add("stages", formatMembers(expect.Stages, indent+"  "))
	}
	if len(expect.Tasks) > 0 {
		add("tasks", formatMembers(expect.Tasks, indent+"  "))
	}
	if len(expect.Variables) > 0 {
		add("variables", formatMembers(expect.Variables, indent+"  "))
	}
	if len(expect.Order) > 0 {
		add("order", formatNames(expect.Order, indent+"  "))
	}
	if len(expect.Covers) > 0 {
		add("covers", formatNames(expect.Covers, indent+"  "))
	}
	return parts
}

func formatNames(names []string, indent string) string {
	items := make([]string, len(names))
	for i, name := range names {
		items[i] = model.FormatValue(name)
	}
	return fit("[", items, "]", indent)
}

func formatMembers[V any](members map[string]V, indent string) string {
	var items []string
	for _, key := range slices.Sorted(maps.Keys(members)) {
		items = append(items, model.FormatValue(key)+": "+model.FormatValue(members[key]))
	}
	return fit("{", items, "}", indent)
}

func fit(open string, items []string, end, indent string) string {
	if line := open + strings.Join(items, ", ") + end; len(line) <= lineWidth {
		return line
	}
	return block(open, items, end, indent)
}

func block(open string, items []string, end, indent string) string {
	if len(items) == 0 {
		return open + end
	}
	inner := "\n" + indent + "  "
	return open + inner + strings.Join(items, ","+inner) + "\n" + indent + end
}

// SetExpectation returns the edit that gives a scenario with no expectation one, in the style of its file.
func (f *File) SetExpectation(expect *model.Expectation) (model.Edit, error) {
	members, text := f.Root.Members(), f.Source.Text
	if len(members) == 0 {
		return model.Edit{}, errors.New(`a bare list of events has no place for an expectation; put the list under "events"`)
	}
	keyStart := members[0].KeySpan.Start
	indent := text[f.Source.Line(f.Source.Position(keyStart).Line).Start:keyStart]
	lineBreak := "\n" + indent
	if strings.TrimSpace(indent) != "" { // the first key shares its line with the brace
		indent, lineBreak = "", " "
	}
	isBlock := text[f.Root.Span.Start] != '{'
	key, value := ","+lineBreak+`"expect"`, ": "+formatExpectation(expect, indent)
	end := members[len(members)-1].Span.End
	if isBlock {
		key, value = lineBreak+"expect", ":"+lineBreak+"  "+strings.Join(expectationParts(expect, indent, "%s: %s"), lineBreak+"  ")
		end = f.Source.Line(f.Source.Position(end).Line).End // past a comment
	}
	edit := model.Edit{Span: model.Span{Start: end, End: end}, NewText: key + value}
	if empty := f.Root.Get("expect"); empty != nil {
		edit = model.Edit{Span: model.Span{Start: empty.KeySpan.End, End: empty.Span.End}, NewText: value}
	}
	if strings.Contains(text, "\r\n") {
		edit.NewText = strings.ReplaceAll(edit.NewText, "\n", "\r\n")
	}
	return edit, nil
}
