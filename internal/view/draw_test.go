package view

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caselint/internal/corpus"
	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/model"
	"caselint/parse"
	"caselint/rules"
)

func render(tb interface{ Fatal(...any) }, format string, doc *model.Document) string {
	var out bytes.Buffer
	if err := write(&out, format, newModel(doc)); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}

// clash returns the first two things on a sheet that overlap and should not, or "".
func clash(sheet *diagram.Sheet) string {
	type thing struct {
		box   layout.Rect
		shape *diagram.Shape
		name  string
	}
	var solids, texts []thing
	for _, shape := range sheet.Shapes {
		if !shape.Kind.IsBackdrop() {
			solids = append(solids, thing{shape.Box, shape, shape.Name})
		}
		if parent := shape.Parent; parent != nil && parent.Box.Union(shape.Box) != parent.Box && shape.Host == nil {
			return fmt.Sprintf("%q sticks out of %q", shape.Name, parent.Name)
		}
		for _, text := range shape.Texts {
			texts = append(texts, thing{text.Box, shape, fmt.Sprint("the text ", text.Lines)})
		}
	}
	for _, edge := range sheet.Edges {
		for _, text := range edge.Texts {
			if edge.Kind != diagram.Message {
				texts = append(texts, thing{text.Box, nil, fmt.Sprint("the label ", text.Lines)})
			}
		}
	}
	belong := func(a, b *diagram.Shape) bool {
		return a != nil && b != nil && (a == b || a.Parent == b || a.Host == b)
	}
	all := slices.Concat(solids, texts)
	for i, a := range all {
		for j, b := range all[:i] {
			related := j < len(solids) && (belong(a.shape, b.shape) || i < len(solids) && belong(b.shape, a.shape))
			if a.box.H > 0 && b.box.H > 0 && a.box.Overlaps(b.box) && !related {
				return fmt.Sprintf("%q at %v overlaps %q at %v", a.name, a.box, b.name, b.box)
			}
		}
	}
	return ""
}

func TestNothingOverlapsInRealPlans(t *testing.T) {
	for _, path := range corpus.Files(t, "maestro/case", "caseplan.json") {
		if found := clash(newModel(parse.Model(path, corpus.Read(t, path))).Diagram.Sheets[0]); found != "" {
			t.Errorf("%s: %s", path, found)
		}
	}
}

func anyName() *rapid.Generator[string] {
	return rapid.StringOfN(rapid.SampledFrom([]rune("aaWi  請。")), 0, 40, -1)
}

func anyProcess(t *rapid.T, id string, depth int) string {
	var xml strings.Builder
	var nodes []string
	for i := range rapid.IntRange(1, 12>>depth).Draw(t, "nodes") {
		node := fmt.Sprint(id, "_", i)
		kind := rapid.SampledFrom([]string{"startEvent", "endEvent", "exclusiveGateway", "userTask", "subProcess"}).Draw(t, "kind")
		body := ""
		if kind == "subProcess" && depth < 2 {
			body = anyProcess(t, node, depth+1)
		}
		fmt.Fprintf(&xml, `<%s id="%s" name="%s">%s</%[1]s>`, kind, node, anyName().Draw(t, "name"), body)
		nodes = append(nodes, node)
		for j := 0; kind == "userTask" && j < 3 && rapid.Bool().Draw(t, "boundary"); j++ {
			nodes = append(nodes, fmt.Sprint(node, "b", j))
			fmt.Fprintf(&xml, `<boundaryEvent id="%s" name="%s" attachedToRef="%s"/>`, nodes[len(nodes)-1], anyName().Draw(t, "name"), node)
		}
	}
	node := rapid.SampledFrom(nodes)
	for i := range rapid.IntRange(0, 16>>depth).Draw(t, "flows") {
		fmt.Fprintf(&xml, `<sequenceFlow id="%s_f%d" name="%s" sourceRef="%s" targetRef="%s"/>`, id, i, anyName().Draw(t, "name"), node.Draw(t, "from"), node.Draw(t, "to"))
	}
	if depth == 0 && rapid.Bool().Draw(t, "lanes") {
		return `<laneSet><lane id="upper"/><lane id="lower"><flowNodeRef>` + nodes[0] + `</flowNodeRef></lane></laneSet>` + xml.String()
	}
	return xml.String()
}

func bpmn(body string) *model.Document {
	name, text := rules.Example{Form: rules.BPMNBody, Text: body}.File()
	return parse.Model(name, []byte(text))
}

func TestNothingOverlapsInAProcessThatWeLayOut(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		for _, sheet := range newModel(bpmn(`<process id="p">` + anyProcess(t, "p", 0) + `</process>`)).Diagram.Sheets {
			if found := clash(sheet); found != "" {
				t.Fatal(found)
			}
		}
	})
}

// svgText insists that a picture is well-formed and inert, and returns its text.
func svgText(tb testing.TB, picture string) string {
	tb.Helper()
	var text strings.Builder
	for decoder := xml.NewDecoder(strings.NewReader(picture)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return text.String()
		} else if err != nil {
			tb.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			text.Write(token)
		case xml.StartElement:
			if !slices.Contains(strings.Fields("svg title style defs g use rect circle path text tspan"), token.Name.Local) {
				tb.Fatalf("the picture has a <%s>", token.Name.Local)
			}
			for _, a := range token.Attr {
				if strings.HasPrefix(a.Name.Local, "on") || strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf") {
					tb.Fatalf("<%s> has %s=%q", token.Name.Local, a.Name.Local, a.Value)
				}
			}
		}
	}
}

func TestEveryNodeOfRealDiagramsIsDrawn(t *testing.T) {
	for _, path := range corpus.Files(t, "bpmn", ".bpmn") {
		doc := parse.Model(path, corpus.Read(t, path))
		if doc.BPMN == nil {
			continue
		}
		for range 2 { // with the file's coordinates, then without
			d := newModel(doc).Diagram
			for _, n := range doc.BPMN.Nodes {
				if n.ID != "" && d.Element(n.ID) == 0 {
					t.Errorf("%s: %s is not drawn", path, n.ID)
				}
			}
			if filepath.Base(filepath.Dir(path)) == "Reference" {
				svgText(t, render(t, SVG, doc))
			}
			doc.BPMN.Diagrams = nil
		}
	}
}

func FuzzDraw(f *testing.F) {
	for _, path := range []string{"testdata/order.bpmn", "testdata/japanese.case.yaml", "../../examples/claim.case.yaml", "../../examples/throughput.bpmn"} {
		f.Add(corpus.Read(f, path))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		doc := parse.Model("model", data)
		picture := render(t, SVG, doc)
		if svgText(t, picture); picture != render(t, SVG, doc) {
			t.Error("a second drawing differs")
		}
		render(t, Mermaid, doc)
	})
}

func BenchmarkDraw(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		var process, plan strings.Builder
		plan.WriteString("case: Long\nstages:\n- {name: S0, entry: [{when: CaseStarted}]}\n")
		for i := 1; i <= size/2; i++ {
			fmt.Fprintf(&process, `<task id="t%d" name="Task %[1]d"/><sequenceFlow id="f%[1]d" sourceRef="t%d" targetRef="t%[1]d"/>`, i, i-1)
			fmt.Fprintf(&plan, "- {name: S%d, required: true, entry: [{when: {stageCompleted: S%d}}, {when: {stageExited: S%d}}], tasks: [{name: T%[1]d}]}\n", i, i-1, i/2)
		}
		for name, doc := range map[string]*model.Document{
			"process": bpmn(`<process id="p"><task id="t0"/>` + process.String() + `</process>`),
			"plan":    parse.Model("long.case.yaml", []byte(plan.String())),
		} {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				for b.Loop() {
					render(b, SVG, doc)
				}
			})
		}
	}
}
