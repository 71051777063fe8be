package bpmnlint

import (
	"cmp"

	"caselint/model"
	"caselint/rules"
)

var standardSize = &rules.Rule{
	Name:     "standard-size",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "A shape is not of its standard size.",
	Why: "Shapes of one size make a diagram calmer. The rule's options give other sizes, as in `\"bpmn:Task\": {width: 120, " +
		"height: 80}`, for bpmn:Task, bpmn:CallActivity, bpmn:SubProcess (collapsed), bpmn:Gateway, bpmn:Event, " +
		"bpmn:DataObjectReference, bpmn:DataStoreReference and bpmn:Participant (empty). A side that is left out is not " +
		"checked.",
	Options: []string{
		"bpmn:Task", "bpmn:CallActivity", "bpmn:SubProcess", "bpmn:Gateway", "bpmn:Event",
		"bpmn:DataObjectReference", "bpmn:DataStoreReference", "bpmn:Participant",
	},
	Covers: []string{"bpmnlint:standard-size"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
</process>
<bpmndi:BPMNDiagram>
  <bpmndi:BPMNPlane bpmnElement="order">
    <bpmndi:BPMNShape bpmnElement="ship"><dc:Bounds x="0" y="0" width="180" height="60"/></bpmndi:BPMNShape>
  </bpmndi:BPMNPlane>
</bpmndi:BPMNDiagram>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="order">
  <task id="ship"/>
</process>
<bpmndi:BPMNDiagram>
  <bpmndi:BPMNPlane bpmnElement="order">
    <bpmndi:BPMNShape bpmnElement="ship"><dc:Bounds x="0" y="0" width="100" height="80"/></bpmndi:BPMNShape>
  </bpmndi:BPMNPlane>
</bpmndi:BPMNDiagram>
`},
	Check: checkStandardSize,
}

func checkStandardSize(p *rules.Pass) {
	eachShape(p.BPMN, func(shape *model.DiagramShape) {
		want, has := wantedSize(shape, p.Options), size{shape.Bounds.Width, shape.Bounds.Height}
		if want = (size{cmp.Or(want.width, has.width), cmp.Or(want.height, has.height)}); want != has {
			p.Reportf(shape.Element, "%s is drawn %.6g by %.6g", mention(shape.Drawn), has.width, has.height).
				Helpf("resize it to %.6g by %.6g", want.width, want.height)
		}
	})
}

// size is what a shape should measure. A side that is 0 is free.
type size struct{ width, height float64 }

func wantedSize(shape *model.DiagramShape, options map[string]any) size {
	option, want := defaultSize(shape)
	if setting, ok := options[option]; ok && option != "" {
		sides, _ := setting.(map[string]any)
		want.width, _ = sides["width"].(float64)
		want.height, _ = sides["height"].(float64)
	}
	if _, isPool := shape.Item.(*model.Pool); !isPool {
		return want
	}
	if shape.Vertical {
		return size{width: want.width}
	}
	return size{height: want.height}
}

// defaultSize returns the option that sets a shape's size, and the size without it.
func defaultSize(shape *model.DiagramShape) (option string, standard size) {
	switch item := shape.Item.(type) {
	case *model.FlowNode:
		switch {
		case item.Kind.IsEvent():
			return "bpmn:Event", size{36, 36}
		case item.Kind.IsGateway():
			return "bpmn:Gateway", size{50, 50}
		case item.Kind.IsTask():
			return "bpmn:Task", size{100, 80}
		case item.Kind == model.CallActivity:
			return "bpmn:CallActivity", size{100, 80}
		case !shape.Expanded:
			return "bpmn:SubProcess", size{100, 80}
		}
	case *model.DataElement:
		switch item.Kind {
		case model.DataObjectReference:
			return "bpmn:DataObjectReference", size{36, 50}
		case model.DataStoreReference:
			return "bpmn:DataStoreReference", size{50, 50}
		}
	case *model.Pool:
		if item.Process == nil {
			return "bpmn:Participant", size{60, 60}
		}
	}
	return "", size{}
}
