package bpmn

import (
	"cmp"
	"strings"

	"caselint/model"
)

// itemDefinition is the type of data elements.
type itemDefinition struct {
	valueType  model.ValueType
	collection bool
}

// simpleType reads the name of an XML Schema, Java or FEEL type.
func simpleType(structure string) model.ValueType {
	switch strings.ToLower(structure[strings.LastIndexAny(structure, ":.")+1:]) {
	case "boolean", "bool":
		return model.TypeBool
	case "int", "integer", "long", "short":
		return model.TypeInt
	case "number", "double", "float", "decimal":
		return model.TypeNumber
	case "string":
		return model.TypeString
	default:
		return ""
	}
}

// data reads a data element of a scope, which may belong to one of its nodes.
func (p *parser) data(scope *model.Scope, node *model.FlowNode) {
	data := &model.DataElement{Kind: model.DataKind(p.Local), Scope: scope, Node: node, Collection: p.flag("isCollection", false)}
	p.defs.Data = append(p.defs.Data, data)
	if scope != nil {
		scope.Data = append(scope.Data, data)
	}
	item, refers := p.Attr("itemSubjectRef").Text, cmp.Or(p.Attr("dataObjectRef").Text, p.Attr("dataStoreRef").Text)
	p.leaf(&data.Element, data)
	if item == "" && refers == "" {
		return
	}
	p.later(func() {
		data.Refers, _ = p.find(refers).Item.(*model.DataElement)
		if definition, ok := p.find(item).Item.(*itemDefinition); ok {
			data.Type, data.Collection = definition.valueType, data.Collection || definition.collection
		} else {
			data.Type = simpleType(item) // Activiti names the type directly
		}
	})
}

func (p *parser) inputsAndOutputs(scope *model.Scope, node *model.FlowNode) {
	for depth := p.Depth(); p.Child(depth); {
		if name := p.name(); name == "dataInput" || name == "dataOutput" {
			p.data(scope, node)
		}
	}
}

// dataAssociation reads a data association of a node. The end that the file leaves out is the node itself.
func (p *parser) dataAssociation(node *model.FlowNode) {
	a := p.artifact()
	p.later(func() {
		if a.Kind == model.DataInputAssociation && a.Target == nil {
			a.Target = &node.Element
		} else if a.Kind == model.DataOutputAssociation && a.Source == nil {
			a.Source = &node.Element
		}
	})
}
