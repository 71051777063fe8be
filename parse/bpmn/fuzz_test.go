package bpmn

import (
	"math"
	"slices"
	"testing"

	"caselint/model"
)

// checkInvariants holds a document to what the model promises its users, however broken the file.
func checkInvariants(t *testing.T, doc *model.Document) {
	t.Helper()
	checkSpan := func(what string, span model.Span) {
		if span.Start < 0 || span.Start > span.End || int(span.End) > len(doc.Source.Text) {
			t.Fatalf("%s: %s has the span %v", doc.Source.Path, what, span)
		}
	}
	for _, problem := range doc.Problems {
		checkSpan(problem.Message, problem.Span)
	}
	if doc.Broken && len(doc.Problems) == 0 || !doc.Broken && doc.BPMN == nil {
		t.Fatalf("%s: broken is %v, with the problems %v", doc.Source.Path, doc.Broken, doc.Problems)
	}
	if doc.BPMN == nil {
		return
	}
	for i, n := range doc.BPMN.Nodes {
		checkSpan(n.ID, n.Span)
		checkSpan(n.ID, n.NameSpan)
		if n.Index != i || n.Scope == nil || n.Kind.IsSubprocess() != (n.Body != nil) ||
			n.Default != nil && !slices.Contains(n.Outgoing, n.Default) ||
			n.AttachedTo != nil && !slices.Contains(n.AttachedTo.Boundaries, n) {
			t.Fatalf("%s: inconsistent node %+v", doc.Source.Path, n)
		}
	}
	for i, flow := range doc.BPMN.Flows {
		checkSpan(flow.ID, flow.Span)
		if flow.Index != i || flow.Source != nil && !slices.Contains(flow.Source.Outgoing, flow) ||
			flow.Target != nil && !slices.Contains(flow.Target.Incoming, flow) {
			t.Fatalf("%s: inconsistent flow %+v", doc.Source.Path, flow)
		}
	}
	for _, diagram := range doc.BPMN.Diagrams {
		for _, shape := range diagram.Shapes {
			checkSpan("a shape", shape.Span)
			if b := shape.Bounds; math.IsNaN(b.X) || math.IsInf(b.Width, 0) {
				t.Fatalf("%s: a shape has the bounds %v", doc.Source.Path, b)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(fixture(f, "standard.xml")))
	f.Add([]byte(fixture(f, "maestro.xml")))
	f.Fuzz(func(t *testing.T, data []byte) { checkInvariants(t, Parse("fuzz.bpmn", data)) })
}
