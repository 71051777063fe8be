package bpmn

import (
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

func (p *parser) standardLoop() *model.Loop {
	loop, start := &model.Loop{TestBefore: p.flag("testBefore", false)}, p.Start()
	if maximum, ok := p.integer("loopMaximum"); ok {
		loop.Maximum = &maximum
	}
	for depth := p.Depth(); p.Child(depth); {
		if p.name() == "loopCondition" {
			loop.Condition = p.expression()
		}
	}
	loop.Span = p.SpanFrom(start)
	return loop
}

func (p *parser) multiInstance(n *model.FlowNode) *model.Loop {
	loop, start := &model.Loop{MultiInstance: true, Sequential: p.flag("isSequential", false)}, p.Start()
	loop.Collection = p.expressionOf(p.AttrIn(nsCamunda7, "collection"))
	loop.Item = p.AttrIn(nsCamunda7, "elementVariable").Text
	behavior := p.Attr("behavior").Text
	if behavior == "None" || behavior == "One" {
		ref := p.Attr(strings.ToLower(behavior) + "BehaviorEventRef")
		p.lastSteps = append(p.lastSteps, func() {
			if shared := p.sharedDefinition(ref, n); shared != nil {
				loop.Throws = append(loop.Throws, model.LoopThrow{Event: *shared, FirstOnly: behavior == "One"})
			}
		})
	}
	for depth := p.Depth(); p.Child(depth); {
		if p.name() != "complexBehaviorDefinition" {
			p.multiInstanceChild(loop)
		} else if behavior == "Complex" {
			p.complexBehavior(loop)
		}
	}
	loop.Span = p.SpanFrom(start)
	return loop
}

func (p *parser) multiInstanceChild(loop *model.Loop) {
	switch p.name() {
	case "loopCardinality":
		loop.Cardinality = p.expression()
	case "completionCondition":
		loop.Completion = p.expression()
	case "loopDataInputRef":
		ref := p.Text()
		p.later(func() { loop.Collection = p.expressionOf(p.variableName(ref)) })
	case "loopDataOutputRef":
		ref := p.Text()
		p.later(func() { loop.OutputCollection = p.variableName(ref).Text })
	case "inputDataItem":
		loop.Item = p.dataItem().Text
	case "outputDataItem":
		loop.OutputItem = p.expressionOf(p.dataItem())
	case "extensionElements":
		for depth := p.Depth(); p.Child(depth); {
			// Maestro and Camunda 8 spell these alike.
			if p.nameIn(nsMaestro) == "loopCharacteristics" || p.nameIn(nsZeebe) == "loopCharacteristics" {
				loop.Collection, loop.Item = p.expressionOf(p.Attr("inputCollection")), p.Attr("inputElement").Text
				loop.OutputCollection, loop.OutputItem = p.Attr("outputCollection").Text, p.expressionOf(p.Attr("outputElement"))
			}
		}
	}
}

// dataItem reads the input or output of one instance, and returns the name of its variable.
func (p *parser) dataItem() xmlread.Value {
	item := new(model.Element)
	p.leaf(item, nil)
	return xmlread.Value{Text: item.Label(), Span: item.NameSpan}
}

// variableName turns a reference to a data element into that element's name.
func (p *parser) variableName(ref xmlread.Value) xmlread.Value {
	if data := p.find(ref.Text).Element; data != nil {
		ref.Text = data.Label()
	}
	return ref
}

func (p *parser) complexBehavior(loop *model.Loop) {
	var condition *model.Expression
	event := &model.FlowNode{Kind: model.IntermediateThrowEvent}
	for depth := p.Depth(); p.Child(depth); {
		switch p.name() {
		case "condition":
			condition = p.expression()
		case "event":
			for inner := p.begin(&event.Element, nil); p.child(&event.Element, inner); {
				p.eventChild(event, p.name())
			}
		}
	}
	p.lastSteps = append(p.lastSteps, func() {
		for _, definition := range event.Events {
			loop.Throws = append(loop.Throws, model.LoopThrow{Event: definition, Condition: condition})
		}
	})
}
