package bpmnlint

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"caselint/model"
	"caselint/parse/bpmn"
	"caselint/rules"
)

func run(rule *rules.Rule, body string, options map[string]any) []*rules.Diagnostic {
	name, text := rules.Example{Form: rules.BPMNBody, Text: body}.File()
	return (&rules.Pass{Document: bpmn.Parse(name, []byte(text)), Options: options}).Run(rule)
}

func TestPresets(t *testing.T) {
	for name, want := range map[string]int{"all": 28, "recommended": 26, "correctness": 8, "other": 0} {
		if levels, ok := Preset(name); len(levels) != want || ok != (want > 0) {
			t.Errorf("%s has %d rules, want %d", name, len(levels), want)
		}
	}
}

func TestStandardSizeOptions(t *testing.T) {
	for _, c := range []struct {
		setting any
		want    int
	}{
		{map[string]any{"width": 180.0, "height": 60.0}, 0},
		{map[string]any{"width": 180.0}, 0},
		{map[string]any{"height": 80.0}, 1},
		{false, 0},
	} {
		if found := run(standardSize, standardSize.Bad.Text, map[string]any{"bpmn:Task": c.setting}); len(found) != c.want {
			t.Errorf("%v: got %d findings, want %d", c.setting, len(found), c.want)
		}
	}
}

func TestShapesThatModellersLose(t *testing.T) {
	for _, change := range [][2]string{
		{`bpmnElement="bill"`, `bpmnElement="tns:bill"`},
		{`</bpmndi:BPMNPlane>`, `</bpmndi:BPMNPlane><bpmndi:BPMNPlane/>`},
	} {
		found := run(noBpmndi, strings.Replace(noBpmndi.Good.Text, change[0], change[1], 1), nil)
		if len(found) == 0 || !strings.Contains(found[0].Message, "do not show it") {
			t.Errorf("%s: got %v", change[1], found)
		}
	}
}

func TestOverlapsAgreesWithComparingEveryPair(t *testing.T) {
	collide := func(a, b box) bool {
		p, q := a.Bounds, b.Bounds
		return a.family != b.family && p.X <= q.X+q.Width && q.X <= p.X+p.Width && p.Y <= q.Y+q.Height && q.Y <= p.Y+p.Height
	}
	families := make([]model.Element, 5)
	rapid.Check(t, func(t *rapid.T) {
		boxes := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) box {
			upTo := func(most int) float64 { return float64(rapid.IntRange(0, most).Draw(t, "")) }
			bounds := model.Bounds{X: upTo(30), Y: upTo(30), Width: upTo(12), Height: upTo(12)}
			return box{&model.DiagramShape{Bounds: bounds}, &families[int(upTo(len(families)-1))]}
		}), 0, 25).Draw(t, "boxes")
		partners := overlaps(boxes)
		for _, a := range boxes {
			collides, partnerCollides := false, false
			for _, b := range boxes {
				collides = collides || collide(a, b)
				partnerCollides = partnerCollides || collide(a, b) && partners[a.DiagramShape] == b.DiagramShape
			}
			if collides != partnerCollides || !collides && partners[a.DiagramShape] != nil {
				t.Fatalf("%v has the partner %v", a.Bounds, partners[a.DiagramShape])
			}
		}
	})
}
