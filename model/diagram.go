package model

// Diagram is one drawing in a BPMN file: a BPMNDiagram with its plane.
type Diagram struct {
	Element
	Of     *Element // the process, collaboration or subprocess that it shows
	Shapes []DiagramShape
	Edges  []DiagramEdge
	// Replaced means that its BPMNDiagram has a later plane, where only one is allowed. Modellers keep the last.
	Replaced bool
}

// Drawn is the element that a shape or edge stands for. Element is nil if the file has none of that id.
type Drawn struct {
	Element *Element
	// Item is the *FlowNode, *SequenceFlow, *Pool, *Lane, *MessageFlow, *Artifact or *DataElement
	// that holds Element, or nil for anything else, such as a part of a choreography.
	Item any
	// Prefixed means that the id is written with a namespace prefix, which modellers built on bpmn.io do not resolve.
	Prefixed bool
}

// DiagramShape is where a node, pool, lane, annotation, group or data element is drawn.
type DiagramShape struct {
	Drawn
	Span   Span
	Bounds Bounds
	Label  Bounds // zero if the file does not place it

	HasBounds     bool
	Expanded      bool // of a subprocess
	Vertical      bool // of a pool or lane: isHorizontal is false
	MarkerVisible bool // of an exclusive gateway
}

// DiagramEdge is the line of a flow or an association.
type DiagramEdge struct {
	Drawn
	Span      Span
	Waypoints []Point
	Label     Bounds // zero if the file does not place it
}

// Bounds is a rectangle. Its numbers are finite.
type Bounds struct{ X, Y, Width, Height float64 }

// Point is a place in a drawing. Its numbers are finite.
type Point struct{ X, Y float64 }
