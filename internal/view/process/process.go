// Package process draws BPMN in standard notation, from the file's own coordinates where it has them.
package process

import (
	"cmp"
	"slices"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/model"
)

// drawing makes the sheets of one file.
type drawing struct {
	*model.Definitions
	diagram *diagram.Diagram
	keys    map[*model.Element]diagram.Key
	sheets  map[*model.Scope]*diagram.Sheet   // the first that shows each scope
	owners  map[*model.Element]*model.Element // the node of each input, output and property
	folded  map[*diagram.Shape]*model.Scope   // the collapsed subprocesses
}

// Draw makes a sheet of each diagram in the file, and lays out every process or subprocess that those do not show whole.
func Draw(defs *model.Definitions, title string) *diagram.Diagram {
	d := &drawing{
		Definitions: defs, diagram: &diagram.Diagram{Title: title},
		keys: map[*model.Element]diagram.Key{}, sheets: map[*model.Scope]*diagram.Sheet{}, folded: map[*diagram.Shape]*model.Scope{},
	}
	d.owners = map[*model.Element]*model.Element{}
	for _, data := range defs.Data {
		if data.Node != nil {
			d.owners[&data.Element] = &data.Node.Element
		}
	}
	for _, di := range defs.Diagrams {
		d.addSheet(di, sheetTitle(di, title))
	}
	whole := len(d.diagram.Sheets) == 0
	undrawn := func(scope *model.Scope) bool {
		return slices.ContainsFunc(scope.Nodes, func(n *model.FlowNode) bool { return d.keys[&n.Element] == 0 })
	}
	if whole {
		d.addSheet(arrangePools(defs), title)
	}
	for _, scope := range defs.Scopes {
		if undrawn(scope) {
			d.addSheet(arrangeScope(scope), scope.Label())
		}
	}
	for shape, body := range d.folded {
		shape.Opens = d.sheets[body]
	}
	return d.diagram
}

func sheetTitle(di *model.Diagram, fallback string) string {
	if di.Of != nil && di.Of.Name != "" {
		return di.Of.Name
	}
	return cmp.Or(di.Name, fallback)
}

func (d *drawing) key(e *model.Element) diagram.Key {
	if d.keys[e] == 0 {
		d.keys[e] = d.diagram.AddElement(e)
	}
	return d.keys[e]
}

// sheet is one diagram on its way to a [diagram.Sheet].
type sheet struct {
	*drawing
	diagram.Sheet
	boxes  map[*model.Element]layout.Rect
	shapes map[*model.Element]*diagram.Shape
	edges  map[*model.Element]*diagram.Edge
	labels []label
}

func (d *drawing) addSheet(di *model.Diagram, title string) {
	s := &sheet{
		drawing: d, Sheet: diagram.Sheet{Title: title},
		boxes: map[*model.Element]layout.Rect{}, shapes: map[*model.Element]*diagram.Shape{}, edges: map[*model.Element]*diagram.Edge{},
	}
	drawn := slices.DeleteFunc(slices.Clone(di.Shapes), func(shape model.DiagramShape) bool {
		return !shape.HasBounds || shape.Bounds.Width <= 0 || shape.Bounds.Height <= 0
	})
	for _, shape := range drawn {
		s.boxes[shape.Element] = rect(shape.Bounds)
	}
	var nodes []*model.FlowNode
	for i := range drawn {
		s.addShape(&drawn[i])
		if n, ok := drawn[i].Item.(*model.FlowNode); ok && n.Scope != nil {
			nodes = append(nodes, n)
			d.sheets[n.Scope] = cmp.Or(d.sheets[n.Scope], &s.Sheet)
		}
	}
	if len(s.Shapes) == 0 {
		return
	}
	s.nest(nodes)
	s.addEdges(di.Edges, nodes)
	s.placeLabels()
	slices.SortStableFunc(s.Shapes, func(a, b *diagram.Shape) int { return cmp.Compare(depth(a), depth(b)) })
	d.diagram.Sheets = append(d.diagram.Sheets, &s.Sheet)
}

// depth orders shapes from the back: large backdrops first, boundary events last.
func depth(shape *diagram.Shape) float64 {
	switch {
	case shape.Kind.IsBackdrop():
		return -shape.Box.W * shape.Box.H
	case shape.Host != nil:
		return 1
	default:
		return 0
	}
}

// nest tells each node and lane what holds it.
func (s *sheet) nest(nodes []*model.FlowNode) {
	scopes := map[*model.Scope]bool{}
	for _, n := range nodes {
		shape := s.shapes[&n.Element]
		shape.Parent = s.holder(n.Scope)
		if n.AttachedTo != nil {
			shape.Host = s.shapes[&n.AttachedTo.Element]
		}
	}
	for _, n := range nodes {
		if !scopes[n.Scope] {
			scopes[n.Scope] = true
			s.nestLanes(n.Scope, n.Scope.Lanes, s.holder(n.Scope))
		}
	}
}

func (s *sheet) holder(scope *model.Scope) *diagram.Shape {
	var holder *diagram.Shape
	if scope.Node != nil {
		holder = s.shapes[&scope.Node.Element]
	} else if scope.Pool != nil {
		holder = s.shapes[&scope.Pool.Element]
	}
	if holder == nil || !holder.Kind.IsBackdrop() {
		return nil
	}
	return holder
}

func (s *sheet) nestLanes(scope *model.Scope, lanes []*model.Lane, parent *diagram.Shape) {
	for _, lane := range lanes {
		holder := parent
		if shape := s.shapes[&lane.Element]; shape != nil {
			shape.Parent, holder = parent, shape
		}
		for _, n := range lane.Nodes {
			if shape := s.shapes[&n.Element]; shape != nil && n.Scope == scope {
				shape.Parent = holder
			}
		}
		s.nestLanes(scope, lane.Lanes, holder)
	}
}

// farthest bounds the coordinates of a file, so that sums of them stay exact.
const farthest = 1e8

func near(v float64) float64 { return max(-farthest, min(v, farthest)) }

func rect(b model.Bounds) layout.Rect {
	return layout.Rect{X: near(b.X), Y: near(b.Y), W: near(b.Width), H: near(b.Height)}
}
