package process

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/parse"
	"caselint/rules"
)

func draw(t *testing.T, body string) *diagram.Diagram {
	t.Helper()
	name, text := rules.Example{Form: rules.BPMNBody, Text: body}.File()
	doc := parse.Model(name, []byte(text))
	if doc.Broken {
		t.Fatal(doc.Problems)
	}
	return Draw(doc.BPMN, "Example")
}

func shapeOf(t *testing.T, d *diagram.Diagram, sheet int, id string) *diagram.Shape {
	t.Helper()
	shapes := d.Sheets[sheet].Shapes
	at := slices.IndexFunc(shapes, func(s *diagram.Shape) bool { return s.Key == d.Element(id) })
	if at < 0 {
		t.Fatalf("%s is not on sheet %d", id, sheet)
	}
	return shapes[at]
}

func plane(of string, content ...string) string {
	return fmt.Sprintf(`<bpmndi:BPMNDiagram><bpmndi:BPMNPlane bpmnElement=%q>%s</bpmndi:BPMNPlane></bpmndi:BPMNDiagram>`, of, strings.Join(content, ""))
}

func box(id string, x, y, w, h int, label string) string {
	return fmt.Sprintf(`<bpmndi:BPMNShape bpmnElement=%q><dc:Bounds x="%d" y="%d" width="%d" height="%d"/>%s</bpmndi:BPMNShape>`, id, x, y, w, h, label)
}

func TestNotation(t *testing.T) {
	type glyphs = []diagram.Glyph
	for _, c := range []struct {
		xml     string
		outline diagram.Outline
		glyphs  glyphs
		filled  bool // the first glyph
	}{
		{`<startEvent id="x"><messageEventDefinition/></startEvent>`, 0, glyphs{diagram.Envelope}, false},
		{`<endEvent id="x"><errorEventDefinition/></endEvent>`, diagram.Thick, glyphs{diagram.Lightning}, true},
		{`<intermediateCatchEvent id="x"><signalEventDefinition/><timerEventDefinition/></intermediateCatchEvent>`, diagram.Double, glyphs{diagram.Pentagon}, false},
		{`<task id="t"/><boundaryEvent id="x" attachedToRef="t" cancelActivity="false"><timerEventDefinition/></boundaryEvent>`,
			diagram.Double | diagram.Dashed, glyphs{diagram.Clock}, false},
		{`<inclusiveGateway id="x"/>`, 0, glyphs{diagram.Circle}, true},
		{`<eventBasedGateway id="x"/>`, 0, glyphs{diagram.Disc, diagram.Disc, diagram.Pentagon}, false},
		{`<userTask id="x"><multiInstanceLoopCharacteristics isSequential="true"/></userTask>`, 0, glyphs{diagram.Sequential, diagram.Person}, true},
		{`<task id="x" isForCompensation="true"><standardLoopCharacteristics/></task>`, 0, glyphs{diagram.Loop, diagram.Rewind}, false},
		{`<callActivity id="x"/>`, diagram.Thick, glyphs{diagram.Expand}, false},
		{`<adHocSubProcess id="x"><task id="t"/></adHocSubProcess>`, 0, glyphs{diagram.Tilde}, false},
		{`<transaction id="x"/>`, diagram.Double, glyphs{diagram.Expand}, false},
		{`<subProcess id="x" triggeredByEvent="true"/>`, diagram.Dotted, glyphs{diagram.Expand}, false},
	} {
		shape := shapeOf(t, draw(t, `<process id="p">`+c.xml+`</process>`), 0, "x")
		var got glyphs
		for _, icon := range shape.Icons {
			got = append(got, icon.Glyph)
		}
		if shape.Outline != c.outline || !slices.Equal(got, c.glyphs) || shape.Icons[0].Filled != c.filled {
			t.Errorf("%s is drawn as %+v", c.xml, shape)
		}
	}
}

func TestTheFilesCoordinatesAreKeptAndGapsFilled(t *testing.T) {
	d := draw(t, `<process id="p"><task id="a"/><subProcess id="drawn" name="Drawn"><task id="b"/></subProcess>
		<subProcess id="bare" name="Bare"><task id="c"/></subProcess><sequenceFlow id="f" sourceRef="a" targetRef="drawn"/></process>`+
		plane("p", box("a", -50, 0, 100, 80, ""), box("drawn", 200, 0, 100, 80, ""), box("bare", 400, 0, 100, 80, ""))+
		plane("drawn", box("b", 7, 7, 100, 80, "")))
	if len(d.Sheets) != 3 || d.Sheets[1].Title != "Drawn" || d.Sheets[2].Title != "Bare" {
		t.Fatalf("got the sheets %v", d.Sheets)
	}
	if got := shapeOf(t, d, 0, "a").Box; got != (layout.Rect{X: -50, W: 100, H: 80}) {
		t.Errorf("the task is at %v", got)
	}
	if shapeOf(t, d, 0, "drawn").Opens != d.Sheets[1] || shapeOf(t, d, 0, "bare").Opens != d.Sheets[2] || shapeOf(t, d, 2, "c").Box.W == 0 {
		t.Error("a collapsed subprocess does not lead to its content")
	}
	line := d.Sheets[0].Edges[0].Lines[0]
	if want := (layout.Rect{X: 50, Y: 40, W: 150}); !want.Grown(-1).Overlaps(layout.Around(line...).Grown(2)) || line[0].X < 49 || line[1].X > 201 {
		t.Errorf("the flow that has no line runs %v, want it from side to side", line)
	}
}

func TestALabelMovesOnlyIfItCoversSomething(t *testing.T) {
	labelAt := func(x, y int) layout.Rect {
		label := fmt.Sprintf(`<bpmndi:BPMNLabel><dc:Bounds x="%d" y="%d" width="60" height="14"/></bpmndi:BPMNLabel>`, x, y)
		d := draw(t, `<process id="p"><startEvent id="s" name="Begin"/><task id="t"/></process>`+
			plane("p", box("s", 0, 0, 36, 36, label), box("t", 100, 0, 100, 80, "")))
		return shapeOf(t, d, 0, "s").Texts[0].Box
	}
	if got := labelAt(-80, -40).Centre(); got != (layout.Point{X: -50, Y: -33}) {
		t.Errorf("a free label went to %v", got)
	}
	if got := labelAt(110, 20); got.Overlaps(layout.Rect{X: 100, W: 100, H: 80}) {
		t.Errorf("a label stayed on the task, at %v", got)
	}
}

func TestAFlowToItsOwnSourceIsCutAtTags(t *testing.T) {
	sheet := draw(t, `<process id="p"><task id="t" name="Retry"/><sequenceFlow id="f" sourceRef="t" targetRef="t"/></process>`).Sheets[0]
	if len(sheet.Edges) != 1 || len(sheet.Edges[0].Lines) != 2 || len(sheet.Shapes) != 3 || sheet.Shapes[2].Name != "Retry" {
		t.Errorf("got %d edges and %d shapes", len(sheet.Edges), len(sheet.Shapes))
	}
}
