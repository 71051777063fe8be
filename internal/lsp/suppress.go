package lsp

import (
	"slices"
	"strings"

	"caselint/lint"
	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/parse/tree"
	"caselint/rules/suppress"
)

// suppression returns the edit that silences a finding, and the element that it does so on.
// That is nil if there is no place for a directive, or the finding is one to mend.
func suppression(doc *model.Document, f *lint.Finding) (model.Edit, *model.Element) {
	if doc.Broken || slices.Contains(suppress.Rules, f.Definition) {
		return model.Edit{}, nil
	}
	owner := ownerOf(f, holders(doc))
	if owner == nil && doc.Plan != nil {
		owner = doc.Root()
	}
	directive := suppress.Keyword + " " + f.Rule + ": TODO say why"
	switch {
	case owner == nil:
		return model.Edit{}, nil
	case doc.Format == model.FormatYAMLPlan:
		return yamlComment(doc, owner, directive), owner
	case doc.Format == model.FormatMaestroPlan:
		return jsonDescription(doc, owner, directive), owner
	}
	return xmlDocumentation(doc.Source, owner, directive), owner
}

// holders lists the elements that can carry a directive and still be valid for other tools.
func holders(doc *model.Document) []*model.Element {
	var all []*model.Element
	switch doc.Format {
	case model.FormatYAMLPlan:
		return doc.Elements()[1:]
	case model.FormatMaestroPlan:
		for i := range doc.Plan.Stages {
			all = append(all, &doc.Plan.Stages[i].Element)
		}
		for i := range doc.Plan.Tasks {
			all = append(all, &doc.Plan.Tasks[i].Element)
		}
		return all
	}
	own := prefixOf(tagOf(doc.Source, doc.Root()))
	return slices.DeleteFunc(doc.Elements()[1:], func(e *model.Element) bool { return prefixOf(tagOf(doc.Source, e)) != own })
}

// ownerOf picks the element that a finding is about, or else the innermost one around it.
func ownerOf(f *lint.Finding, candidates []*model.Element) (owner *model.Element) {
	for _, e := range candidates {
		inside := e.Span.Start <= f.Span.Start && f.Span.Start < e.Span.End
		switch {
		case e.ID == f.Element && e.ID != "" && e.Span.Start < e.Span.End:
			return e
		case inside && (owner == nil || e.Span.Start > owner.Span.Start):
			owner = e
		}
	}
	return owner
}

// lineOf returns where the line at an offset starts, its indentation, and the file's line break.
func lineOf(source *model.Source, offset int32) (start int32, indent, lineBreak string) {
	span := source.Line(source.Position(offset).Line)
	line := source.Slice(span)
	if lineBreak = "\n"; strings.HasPrefix(source.Text[source.Line(1).End:], "\r\n") {
		lineBreak = "\r\n"
	}
	return span.Start, line[:len(line)-len(strings.TrimLeft(line, " \t"))], lineBreak
}

func insertion(at int32, text string) model.Edit {
	return model.Edit{Span: model.Span{Start: at, End: at}, NewText: text}
}

func yamlComment(doc *model.Document, owner *model.Element, directive string) model.Edit {
	start, indent, lineBreak := lineOf(doc.Source, owner.Span.Start)
	return insertion(start, indent+"# "+directive+lineBreak)
}

// describedBy returns the object of a Maestro plan that holds an element's description.
func describedBy(plan *model.Plan, owner *model.Element) *model.Node {
	for i := range plan.Stages {
		if stage := &plan.Stages[i]; owner == &stage.Element {
			// One under data would hide one beside it.
			if data := stage.Raw.Get("data"); data.Is(model.ObjectNode) && (stage.Description == "" || data.Get("description").Str() != "") {
				return data
			}
			return stage.Raw
		}
	}
	for i := range plan.Tasks {
		if owner == &plan.Tasks[i].Element {
			return plan.Tasks[i].Raw
		}
	}
	return caseplan.SectionsOf(plan.Raw).Identity
}

func jsonDescription(doc *model.Document, owner *model.Element, directive string) model.Edit {
	object := describedBy(doc.Plan, owner)
	switch description := object.Get("description"); {
	case description.Is(model.StringNode) && description.Text != "":
		return insertion(tree.Content(doc.Source, description).End, `\n`+directive)
	case description != nil:
		return model.Edit{Span: description.Span, NewText: `"` + directive + `"`}
	case len(object.Children) == 0:
		return model.Edit{Span: object.Span, NewText: `{"description": "` + directive + `"}`}
	}
	first := int32(len(doc.Source.Text) - len(strings.TrimLeft(doc.Source.Text[object.Span.Start+1:], " \t\r\n")))
	gap := " "
	if start, indent, lineBreak := lineOf(doc.Source, first); start > object.Span.Start { // its members have lines of their own
		gap = lineBreak + indent
	}
	return insertion(first, `"description": "`+directive+`",`+gap)
}

func tagOf(source *model.Source, e *model.Element) string {
	text := strings.TrimPrefix(source.Slice(e.Span), "<")
	return text[:max(0, strings.IndexAny(text, " \t\r\n/>"))]
}

func prefixOf(tag string) string { return tag[:strings.IndexByte(tag, ':')+1] }

// xmlDocumentation adds a first child, which is where BPMN's schema wants documentation.
func xmlDocumentation(source *model.Source, owner *model.Element, directive string) model.Edit {
	text, end := source.Slice(owner.Span), 0
	for quote := byte(0); end < len(text)-1 && (quote != 0 || text[end] != '>'); end++ {
		if c := text[end]; c == quote {
			quote = 0
		} else if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		}
	}
	_, indent, lineBreak := lineOf(source, owner.Span.Start)
	tag := tagOf(source, owner)
	name := prefixOf(tag) + "documentation"
	child := lineBreak + indent + "  <" + name + ">" + directive + "</" + name + ">"
	open, isEmpty := strings.CutSuffix(text[:end], "/")
	if !isEmpty {
		return insertion(owner.Span.Start+int32(end)+1, child)
	}
	from := owner.Span.Start + int32(len(strings.TrimRight(open, " ")))
	return model.Edit{Span: model.Span{Start: from, End: owner.Span.End}, NewText: ">" + child + lineBreak + indent + "</" + tag + ">"}
}
