package bpmn

import (
	"cmp"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

// scopeExtension reads the variables and bindings of a scope (B36, B37).
func (p *parser) scopeExtension(scope *model.Scope) {
	list := p.nameIn(nsMaestro)
	if scope == nil || list != "variables" && list != "bindings" {
		return
	}
	for depth := p.Depth(); p.Child(depth); {
		switch name := p.nameIn(nsMaestro); name {
		case "binding":
			binding := model.Binding{Default: p.Attr("default").Text}
			p.identify(&binding.Element)
			binding.Span = p.Skip()
			scope.Bindings = append(scope.Bindings, binding)
		case string(model.VariableInput), string(model.VariableInputOutput), string(model.VariableOutput):
			scope.Variables = append(scope.Variables, p.variable())
		}
	}
}

func (p *parser) variable() model.Variable {
	v := model.Variable{Kind: model.VariableKind(p.Local), OwnerID: p.Attr("elementId").Text}
	p.identify(&v.Element)
	v.ID = cmp.Or(v.ID, v.Name)
	switch declared := p.Attr("type").Text; declared {
	case "array":
		v.Type = model.TypeList
	case "object":
		v.Type = model.TypeObject
	default:
		v.Type = simpleType(declared)
	}
	if value := p.Attr("default"); value.Present() {
		v.Default = new(maestroValue(value))
	}
	v.Span = p.Skip()
	return v
}

func maestroOf(n *model.FlowNode) *model.MaestroNode {
	if n.Maestro == nil {
		n.Maestro = new(model.MaestroNode)
	}
	return n.Maestro
}

// maestroWork reads a uipath:activity, uipath:event or uipath:mapping. A node may have several.
func (p *parser) maestroWork(m *model.MaestroNode) {
	start, isMapping := p.Start(), p.Local == "mapping"
	if skip := p.expressionOf(p.Attr("skipCondition")); skip != nil {
		m.Skip = skip
	}
	for depth := p.Depth(); p.Child(depth); {
		switch p.nameIn(nsMaestro) {
		case "type":
			if m.Type == "" || !isMapping {
				m.Type = p.Attr("value").Text
			}
		case "context":
			for p.Child(depth + 1) {
				if p.nameIn(nsMaestro) == "input" {
					m.Context = append(m.Context, p.mapping("value"))
				}
			}
		case "input":
			m.Inputs = append(m.Inputs, p.mapping("value"))
		case "output":
			m.Outputs = append(m.Outputs, p.mapping("source"))
		}
	}
	m.Span = p.SpanFrom(start)
}

func (p *parser) mapping(valueAttribute string) model.Mapping {
	m := model.Mapping{
		Name: p.Attr("name").Text, Type: p.Attr("type").Text, Var: p.Attr("var").Text, Required: p.flag("required", false),
	}
	start, value := p.Start(), p.Attr(valueAttribute)
	if value.Text == "" {
		value = cmp.Or(p.Text(), value)
		m.Span = p.SpanFrom(start)
	} else {
		m.Span = p.Skip()
	}
	m.Value = maestroValue(value)
	return m
}

func (p *parser) retry(n *model.FlowNode) *model.Retry {
	retry := &model.Retry{
		Backoff: p.Attr("retryBackoff").Trimmed().Text, MaxDuration: p.Attr("maxDuration").Trimmed().Text,
		Exponential: strings.EqualFold(p.Attr("retryBackoffType").Text, "exponential"), Base: 2,
		AllErrors: p.flag("retryAllErrors", false),
	}
	retry.MaxCount, _ = p.integer("maxRetryCount")
	if base := p.Attr("exponentialBase").Trimmed(); base.Text != "" {
		if number, ok := finite(base.Text); ok {
			retry.Base = number
		} else {
			p.invalid("exponentialBase", base, "a number")
		}
	}
	start := p.Start()
	for depth := p.Depth(); p.Child(depth); {
		if p.nameIn(nsMaestro) == "errorDefinition" {
			ref := p.Attr("errorRef")
			p.later(func() {
				if subject := p.errorOf(n, ref); subject != nil {
					retry.Errors = append(retry.Errors, subject)
				}
			})
		}
	}
	retry.Span = p.SpanFrom(start)
	return retry
}

func (p *parser) errorMapping(n *model.FlowNode) {
	m := maestroOf(n)
	for depth := p.Depth(); p.Child(depth); {
		if p.nameIn(nsMaestro) != "error" {
			continue
		}
		entry := model.ErrorMapping{
			Condition: p.expressionOf(p.Attr("condition")), Detail: p.Attr("detail").Text, Retryable: p.flag("retryable", false),
		}
		entry.Priority, _ = p.integer("priority")
		index, ref := len(m.ErrorMapping), p.Attr("errorRef")
		entry.Span = p.Skip()
		m.ErrorMapping = append(m.ErrorMapping, entry)
		p.later(func() { m.ErrorMapping[index].Error = p.errorOf(n, ref) })
	}
}

func (p *parser) errorOf(n *model.FlowNode, ref xmlread.Value) *model.EventSubject {
	return p.subjectOf(model.ErrorEvent, ref, &n.Element, n.Kind.Noun())
}

// linkMaestro finds the owners of variables, and puts error mappings in the order in which they are tried.
func (p *parser) linkMaestro() {
	for _, scope := range p.defs.Scopes {
		for i := range scope.Variables {
			v := &scope.Variables[i]
			v.Owner, _ = p.ids[v.OwnerID].Item.(*model.FlowNode)
		}
	}
	for _, n := range p.defs.Nodes {
		if n.Maestro != nil {
			slices.SortStableFunc(n.Maestro.ErrorMapping, func(a, b model.ErrorMapping) int { return cmp.Compare(a.Priority, b.Priority) })
		}
	}
}
