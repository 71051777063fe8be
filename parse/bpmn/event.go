package bpmn

import (
	"cmp"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

const definitionSuffix = "EventDefinition"

// eventKind returns the kind of event definition that has an XML name.
func eventKind(name string) (model.EventKind, bool) {
	word, ok := strings.CutSuffix(name, definitionSuffix)
	for kind := model.MessageEvent; ok && kind <= model.TerminateEvent; kind++ {
		if kind.String() == word {
			return kind, true
		}
	}
	return 0, false
}

// eventChild reads a definition of an event, or a reference to one. It reports whether the current element is either.
func (p *parser) eventChild(n *model.FlowNode, name string) bool {
	if name == "eventDefinitionRef" {
		ref := p.Text()
		p.lastSteps = append(p.lastSteps, func() {
			if shared := p.sharedDefinition(ref, n); shared != nil {
				n.Events = append(n.Events, *shared)
			}
		})
		return true
	}
	kind, ok := eventKind(name)
	if !ok {
		return false
	}
	index := len(n.Events)
	definition, activity := p.eventDefinition(kind)
	n.Events = append(n.Events, definition)
	p.later(func() { p.linkEvent(&n.Events[index], activity, n.Kind.Noun(), n) })
	return true
}

// sharedEventDefinition reads a definition at the top of the file, which events refer to.
func (p *parser) sharedEventDefinition(kind model.EventKind) {
	shared, element := new(model.EventDefinition), new(model.Element)
	p.begin(element, shared)
	var activity xmlread.Value
	*shared, activity = p.eventDefinition(kind)
	element.Span = shared.Span
	p.later(func() { p.linkEvent(shared, activity, "event definition", &model.FlowNode{Element: *element}) })
}

func (p *parser) sharedDefinition(ref xmlread.Value, n *model.FlowNode) *model.EventDefinition {
	return resolve[*model.EventDefinition](p, ref, use{&n.Element, n.Kind.Noun(), "refers to", "event definition"}, nil)
}

// eventDefinition reads the current element. It also returns the activityRef, which is resolved later.
func (p *parser) eventDefinition(kind model.EventKind) (definition model.EventDefinition, activity xmlread.Value) {
	definition = model.EventDefinition{Kind: kind, ID: p.Attr("id").Text}
	switch kind {
	case model.LinkEvent:
		definition.Name = p.Attr("name").Trimmed().Text
	case model.CompensateEvent:
		activity, definition.NoWait = p.Attr("activityRef"), !p.flag("waitForCompletion", true)
	case model.MessageEvent, model.SignalEvent, model.ErrorEvent, model.EscalationEvent:
		p.subjectReference(&definition)
	}
	start := p.Start()
	for depth := p.Depth(); p.Child(depth); {
		switch name := p.name(); name {
		case "condition":
			definition.Condition = p.expression()
		case string(model.TimerDate), string(model.TimerDuration), string(model.TimerCycle):
			if text := p.Text().Trimmed(); text.Text != "" && definition.Timer == nil {
				definition.Timer = &model.Timer{Kind: model.TimerKind(name), Text: text.Text, Span: text.Span}
				if isComputed(text.Text) {
					definition.TimerExpr = p.expressionOf(text)
				}
			}
		}
	}
	definition.Span = p.SpanFrom(start)
	return definition, activity
}

func (p *parser) subjectReference(definition *model.EventDefinition) {
	ref := p.Attr(definition.Kind.String() + "Ref").Trimmed()
	definition.Ref, definition.RefSpan = ref.Text, ref.Span
}

// linkEvent resolves the references of a definition that a node holds.
func (p *parser) linkEvent(definition *model.EventDefinition, activity xmlread.Value, noun string, n *model.FlowNode) {
	definition.Activity = resolve(p, activity, use{&n.Element, noun, "compensates", "activity"}, isActivity)
	if definition.Ref != "" {
		ref := xmlread.Value{Text: definition.Ref, Span: definition.RefSpan}
		definition.Subject = p.subjectOf(definition.Kind, ref, &n.Element, noun)
		definition.Name = matchedName(definition)
	}
	if name := n.Maestro.ContextInput("name"); name != nil && definition.Kind == model.MessageEvent && isMessageType(n.Maestro.Type) {
		definition.Name = cmp.Or(name.Value.Text, definition.Name)
	}
}

// isMessageType reports whether a Maestro node of this type names its message in its context (B28).
func isMessageType(maestroType string) bool {
	return maestroType == "Maestro.SendMessageEvent" || maestroType == "Maestro.ReceiveMessageEvent"
}

func matchedName(definition *model.EventDefinition) string {
	switch subject := definition.Subject; {
	case subject == nil:
		return definition.Ref
	case subject.Kind == model.ErrorEvent || subject.Kind == model.EscalationEvent:
		return subject.Code
	default:
		return subject.Label()
	}
}

func (p *parser) subjectOf(kind model.EventKind, ref xmlread.Value, holder *model.Element, noun string) *model.EventSubject {
	return resolve(p, ref, use{holder, noun, "refers to", kind.String()}, func(s *model.EventSubject) bool { return s.Kind == kind })
}
