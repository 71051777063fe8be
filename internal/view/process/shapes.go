package process

import (
	"slices"

	"caselint/internal/view/diagram"
	"caselint/internal/view/layout"
	"caselint/internal/view/typeset"
	"caselint/model"
)

const (
	nameSize  = 12
	bandWidth = 30 // of the strip that holds a pool's or lane's name
)

func (s *sheet) addShape(di *model.DiagramShape) {
	shape := &diagram.Shape{Box: rect(di.Bounds)}
	if di.Element != nil {
		shape.Name = di.Element.Name
	}
	switch item := di.Item.(type) {
	case *model.FlowNode:
		s.drawNode(shape, item, di)
	case *model.Pool:
		shape.Kind, shape.Role = diagram.Pool, "pool"
		if item.Process == nil || len(item.Process.Nodes)+len(item.Process.Lanes) == 0 {
			writeInside(shape, shape.Box.Grown(-2))
		} else {
			shape.Band = writeBand(shape, di.Vertical)
		}
	case *model.Lane:
		shape.Kind, shape.Role = diagram.Lane, "lane"
		writeBand(shape, di.Vertical)
	case *model.Artifact:
		drawArtifact(shape, item)
	case *model.DataElement:
		drawData(shape, item)
		s.labelShape(shape, di.Label)
	case tag:
		shape = diagram.NewTag(string(item))
		shape.Move(layout.Point{X: di.Bounds.X, Y: di.Bounds.Y})
	default:
		if di.Element == nil {
			return
		}
		shape.Kind, shape.Role, shape.Outline = diagram.Activity, "element", diagram.Dotted
		writeInside(shape, shape.Box.Grown(-4))
	}
	if di.Element != nil {
		shape.Key, s.shapes[di.Element] = s.key(di.Element), shape
	}
	s.Shapes = append(s.Shapes, shape)
}

func (s *sheet) drawNode(shape *diagram.Shape, n *model.FlowNode, di *model.DiagramShape) {
	shape.Role = n.Kind.Noun()
	switch {
	case n.Kind.IsEvent():
		drawEvent(shape, n)
		s.labelShape(shape, di.Label)
	case n.Kind.IsGateway():
		drawGateway(shape, n)
		s.labelShape(shape, di.Label)
	default:
		open := s.isOpen(n, shape.Box, di.Expanded)
		drawActivity(shape, n, open)
		if !open && n.Body != nil {
			s.folded[shape] = n.Body
		} else if !open && n.Call != nil {
			s.folded[shape] = n.Call.Process
		}
	}
}

// isOpen reports whether an activity is drawn with its content. Tools do not all set the flag that says so.
func (s *sheet) isOpen(n *model.FlowNode, box layout.Rect, flagged bool) bool {
	if n.Body == nil || len(n.Body.Nodes) == 0 {
		return flagged && !n.Kind.IsTask()
	}
	return slices.ContainsFunc(n.Body.Nodes, func(child *model.FlowNode) bool {
		inner, drawn := s.boxes[&child.Element]
		return drawn && (flagged || box.Union(inner) == box)
	})
}

func drawEvent(shape *diagram.Shape, n *model.FlowNode) {
	shape.Kind = diagram.Event
	switch n.Kind {
	case model.EndEvent:
		shape.Outline = diagram.Thick
	case model.IntermediateCatchEvent, model.IntermediateThrowEvent, model.BoundaryEvent:
		shape.Outline = diagram.Double
	}
	var glyph diagram.Glyph
	switch {
	case len(n.Events) == 1:
		glyph, shape.Role = eventGlyph(n.Events[0].Kind), n.Events[0].Kind.String()+" "+shape.Role
	case len(n.Events) > 1 && n.ParallelMultiple:
		glyph = diagram.Plus
	case len(n.Events) > 1:
		glyph = diagram.Pentagon
	}
	if !n.Interrupting && (n.Kind == model.BoundaryEvent || n.Kind == model.StartEvent && n.Scope.IsEventSubprocess()) {
		shape.Outline, shape.Role = shape.Outline|diagram.Dashed, "non-interrupting "+shape.Role
	}
	if glyph != "" {
		icon := diagram.IconAt(glyph, shape.Box.Centre(), 0.56*min(shape.Box.W, shape.Box.H))
		icon.Filled = n.Kind.IsThrow()
		shape.Icons = append(shape.Icons, icon)
	}
}

func eventGlyph(kind model.EventKind) diagram.Glyph {
	return [...]diagram.Glyph{
		model.MessageEvent: diagram.Envelope, model.SignalEvent: diagram.Triangle, model.ErrorEvent: diagram.Lightning,
		model.EscalationEvent: diagram.Escalation, model.TimerEvent: diagram.Clock, model.ConditionalEvent: diagram.Page,
		model.LinkEvent: diagram.LinkArrow, model.CompensateEvent: diagram.Rewind, model.CancelEvent: diagram.Cancel,
		model.TerminateEvent: diagram.Disc,
	}[kind]
}

// drawGateway always marks an exclusive gateway, which the standard leaves to the tool.
func drawGateway(shape *diagram.Shape, n *model.FlowNode) {
	shape.Kind = diagram.Gateway
	add := func(glyph diagram.Glyph, share float64, filled bool) {
		icon := diagram.IconAt(glyph, shape.Box.Centre(), share*min(shape.Box.W, shape.Box.H))
		icon.Filled = filled
		shape.Icons = append(shape.Icons, icon)
	}
	switch n.Kind {
	case model.ExclusiveGateway:
		add(diagram.Cross, 0.5, true)
	case model.ParallelGateway:
		add(diagram.Plus, 0.58, true)
	case model.InclusiveGateway:
		add(diagram.Circle, 0.56, true)
	case model.ComplexGateway:
		add(diagram.Plus, 0.56, true)
		add(diagram.Cross, 0.56, true)
	default:
		add(diagram.Disc, 0.68, false)
		if !n.Instantiate {
			add(diagram.Disc, 0.56, false)
		}
		if n.ParallelMultiple {
			add(diagram.Plus, 0.4, false)
		} else {
			add(diagram.Pentagon, 0.36, false)
		}
	}
}

func drawActivity(shape *diagram.Shape, n *model.FlowNode, open bool) {
	switch {
	case n.Kind == model.CallActivity:
		shape.Outline = diagram.Thick
	case n.Kind == model.Transaction:
		shape.Outline = diagram.Double
	case n.TriggeredByEvent:
		shape.Outline, shape.Role = diagram.Dotted, "event subprocess"
	}
	box := shape.Box
	markers := activityMarkers(n, open)
	for i, marker := range markers {
		x := box.Centre().X + (float64(i)-float64(len(markers)-1)/2)*17
		icon := diagram.IconAt(marker, layout.Point{X: x, Y: box.Bottom() - 10}, 14)
		icon.Filled = marker == diagram.Parallel || marker == diagram.Sequential
		shape.Icons = append(shape.Icons, icon)
	}
	if open {
		shape.Kind = diagram.Subprocess
		shape.Texts = []diagram.Text{diagram.TextAt(typeset.Font{Size: nameSize}.Fit(shape.Name, box.W-20, 30), box.X+10, box.Y+6)}
		return
	}
	shape.Kind = diagram.Activity
	room := box.Grown(-3)
	if len(markers) > 0 || len(n.Boundaries) > 0 {
		room.H -= min(14, room.H/4)
	}
	writeInside(shape, room)
	if glyph := taskGlyph(n.Kind); glyph != "" {
		icon := diagram.IconAt(glyph, layout.Point{X: box.X + 13, Y: box.Y + 12}, 15)
		icon.Filled = n.Kind == model.SendTask
		shape.Icons = append(shape.Icons, icon)
		if drop := icon.Box.Bottom() - room.Y; shape.Texts[0].Box.Overlaps(icon.Box) {
			writeInside(shape, layout.Rect{X: room.X, Y: room.Y + drop, W: room.W, H: room.H - drop})
		}
	}
}

func activityMarkers(n *model.FlowNode, open bool) []diagram.Glyph {
	var markers []diagram.Glyph
	switch {
	case n.Loop == nil:
	case !n.Loop.MultiInstance:
		markers = append(markers, diagram.Loop)
	case n.Loop.Sequential:
		markers = append(markers, diagram.Sequential)
	default:
		markers = append(markers, diagram.Parallel)
	}
	if n.ForCompensation {
		markers = append(markers, diagram.Rewind)
	}
	if !open && (n.Kind.IsSubprocess() || n.Call != nil && n.Call.Task == nil) {
		markers = append(markers, diagram.Expand)
	}
	if n.Kind == model.AdHocSubProcess {
		markers = append(markers, diagram.Tilde)
	}
	return markers
}

func taskGlyph(kind model.FlowKind) diagram.Glyph {
	switch kind {
	case model.UserTask:
		return diagram.Person
	case model.ManualTask:
		return diagram.Hand
	case model.ServiceTask:
		return diagram.Gear
	case model.ScriptTask:
		return diagram.Scroll
	case model.BusinessRuleTask:
		return diagram.Table
	case model.SendTask, model.ReceiveTask:
		return diagram.Envelope
	default:
		return ""
	}
}

func drawArtifact(shape *diagram.Shape, artifact *model.Artifact) {
	box := shape.Box
	if artifact.Kind == model.Group {
		shape.Kind, shape.Role = diagram.Group, "group"
		shape.Texts = []diagram.Text{diagram.TextAt(typeset.Font{Size: labelSize}.Wrap(shape.Name, box.W-20, 2), box.X+10, box.Y+5)}
		return
	}
	// An annotation is open on the right, and tools let its text run over.
	shape.Kind, shape.Role = diagram.Annotation, "annotation"
	block := typeset.Font{Size: labelSize}.Fit(shape.Name, max(box.W-6, 60), max(box.H+8, 44))
	shape.Texts = []diagram.Text{diagram.TextAt(block, box.X+6, box.Centre().Y-block.H/2)}
}

func drawData(shape *diagram.Shape, data *model.DataElement) {
	if shape.Name == "" && data.Refers != nil {
		shape.Name = data.Refers.Name
	}
	if data.Kind == model.DataStore || data.Kind == model.DataStoreReference {
		shape.Kind, shape.Role = diagram.DataStore, "data store"
		return
	}
	shape.Kind, shape.Role = diagram.DataObject, "data object"
	add := func(glyph diagram.Glyph, x, y float64, filled bool) {
		icon := diagram.IconAt(glyph, layout.Point{X: x, Y: y}, 12)
		icon.Filled = filled
		shape.Icons = append(shape.Icons, icon)
	}
	if data.Kind == model.DataInput || data.Kind == model.DataOutput {
		add(diagram.LinkArrow, shape.Box.X+9, shape.Box.Y+9, data.Kind == model.DataOutput)
	}
	if data.Collection || data.Refers != nil && data.Refers.Collection {
		add(diagram.Parallel, shape.Box.Centre().X, shape.Box.Bottom()-8, true)
	}
}

func writeInside(shape *diagram.Shape, room layout.Rect) {
	shape.Texts = []diagram.Text{diagram.TextIn(typeset.Font{Size: nameSize}.Fit(shape.Name, room.W, room.H), room)}
}

// writeBand writes the name of a pool or lane in its strip, and returns the strip.
func writeBand(shape *diagram.Shape, vertical bool) layout.Rect {
	band := shape.Box
	if vertical {
		band.H = min(bandWidth, band.H)
		writeInside(shape, band)
		return band
	}
	band.W = min(bandWidth, band.W)
	block := typeset.Font{Size: nameSize}.Fit(shape.Name, band.H-8, band.W)
	centre := band.Centre()
	box := layout.Rect{X: centre.X - block.H/2, Y: centre.Y - block.W/2, W: block.H, H: block.W}
	shape.Texts = []diagram.Text{{Block: block, Box: box, Centred: true, Upright: true}}
	return band
}
