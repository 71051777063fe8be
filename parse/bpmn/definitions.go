package bpmn

import (
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

// root reads the document element, and reports whether it is that of a BPMN file.
func (p *parser) root() bool {
	if !p.Child(0) {
		return false
	}
	if p.name() != "definitions" {
		p.broken = true
		if p.Local == "definitions" {
			p.report(model.ProblemSyntax, p.NameSpan, "", "if this is a BPMN file, put it in the namespace "+modelURI,
				"<definitions> is not in the namespace of BPMN 2.0")
		} else {
			p.report(model.ProblemSyntax, p.NameSpan, "", "export the model as BPMN 2.0 XML",
				"this is not a BPMN file: its root element is <%.60s>, not <definitions>", p.Local)
		}
		return false
	}
	p.language = p.Attr("expressionLanguage").Text
	p.identify(&p.defs.Element)
	for p.child(&p.defs.Element, 1) {
		p.rootElement()
	}
	return true
}

func (p *parser) rootElement() {
	if p.nameIn(nsDiagram) == "BPMNDiagram" {
		p.diagram()
		return
	}
	switch name := p.name(); name {
	case "process":
		p.process()
	case "collaboration":
		p.collaboration()
	case "message", "signal", "error", "escalation":
		p.subject(name)
	case "globalTask", "globalManualTask", "globalUserTask", "globalScriptTask", "globalBusinessRuleTask":
		p.globalTask(name)
	case "dataStore":
		p.data(nil, nil)
	case "itemDefinition":
		item := &itemDefinition{valueType: simpleType(p.Attr("structureRef").Text), collection: p.flag("isCollection", false)}
		p.leaf(new(model.Element), item)
	case "category":
		p.category()
	case "import":
		p.imports = true
	default:
		if kind, ok := eventKind(name); ok {
			p.sharedEventDefinition(kind)
		} else {
			p.other()
		}
	}
}

func (p *parser) subject(name string) {
	subject := &model.EventSubject{HasName: p.Attr("name").Present()}
	subject.Kind, _ = eventKind(name + definitionSuffix)
	subject.Code = p.Attr(name + "Code").Trimmed().Text
	p.defs.Subjects = append(p.defs.Subjects, subject)
	for depth := p.begin(&subject.Element, subject); p.child(&subject.Element, depth); {
		for p.Child(depth + 1) {
			if p.nameIn(nsZeebe) == "subscription" {
				subject.Key = p.expressionOf(p.Attr("correlationKey"))
			}
		}
	}
}

func (p *parser) globalTask(name string) {
	name = strings.TrimPrefix(name, "global")
	kind, _ := flowKind(strings.ToLower(name[:1]) + name[1:])
	p.defs.GlobalTasks = append(p.defs.GlobalTasks, p.node(kind, nil))
}

// categoryValue is the caption of groups.
type categoryValue string

func (p *parser) category() {
	for depth := p.Depth(); p.Child(depth); {
		if p.name() == "categoryValue" {
			p.leaf(new(model.Element), categoryValue(p.Attr("value").Trimmed().Text))
		}
	}
}

func (p *parser) collaboration() {
	c := new(model.Collaboration)
	p.defs.Collaborations = append(p.defs.Collaborations, c)
	for depth := p.begin(&c.Element, nil); p.child(&c.Element, depth); {
		switch p.name() {
		case "participant":
			c.Pools = append(c.Pools, p.pool())
		case "messageFlow":
			c.MessageFlows = append(c.MessageFlows, p.messageFlow())
		case "association", "group", "textAnnotation":
			c.Artifacts = append(c.Artifacts, p.artifact())
		default:
			p.other()
		}
	}
	p.defs.Pools = append(p.defs.Pools, c.Pools...)
	p.defs.MessageFlows = append(p.defs.MessageFlows, c.MessageFlows...)
}

func (p *parser) pool() *model.Pool {
	pool, ref := new(model.Pool), p.Attr("processRef")
	p.leaf(&pool.Element, pool)
	p.later(func() {
		pool.Process = resolve[*model.Scope](p, ref, use{&pool.Element, "pool", "shows", "process"}, nil)
		if pool.Process != nil && pool.Process.Pool == nil {
			pool.Process.Pool = pool
		}
	})
	return pool
}

func (p *parser) messageFlow() *model.MessageFlow {
	flow := new(model.MessageFlow)
	source, target, message := p.Attr("sourceRef"), p.Attr("targetRef"), p.Attr("messageRef")
	p.leaf(&flow.Element, flow)
	p.lastSteps = append(p.lastSteps, func() {
		before := len(p.problems)
		flow.Source = p.messageEnd(flow, source, "starts at")
		flow.Target = p.messageEnd(flow, target, "leads to")
		p.joinProblems(before, "message flow", &flow.Element)
		flow.Message = p.subjectOf(model.MessageEvent, message, &flow.Element, "message flow")
	})
	return flow
}

func (p *parser) messageEnd(flow *model.MessageFlow, ref xmlread.Value, verb string) model.MessageEnd {
	found := p.find(ref.Text)
	switch item := found.Item.(type) {
	case *model.Pool:
		return model.MessageEnd{Pool: item}
	case *model.FlowNode:
		if item.Scope != nil {
			return model.MessageEnd{Node: item, Pool: item.Scope.Process().Pool}
		}
	}
	// An end may also be a part of a choreography or conversation, which are not modelled.
	if found.Element == nil {
		p.unresolved(ref, use{&flow.Element, "message flow", verb, "node or pool"}, func(item any) bool {
			_, isPool := item.(*model.Pool)
			_, isNode := item.(*model.FlowNode)
			return isPool || isNode
		})
	}
	return model.MessageEnd{}
}
