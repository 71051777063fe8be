package model

// Root returns the plan or the definitions as an element, or nil if neither could be read.
func (d *Document) Root() *Element {
	switch {
	case d.Plan != nil:
		return &d.Plan.Element
	case d.BPMN != nil:
		return &d.BPMN.Element
	default:
		return nil
	}
}

// Elements returns every named part that the file spells out, the root first.
func (d *Document) Elements() []*Element {
	if d.Root() == nil {
		return nil
	}
	all := []*Element{d.Root()}
	if p := d.Plan; p != nil {
		all = appendValues(all, p.Fields)
		all = appendValues(all, p.Events)
		all = appendValues(all, p.Stages)
		all = appendValues(all, p.Tasks)
		all = appendValues(all, p.SLAs)
		for _, condition := range p.Conditions() {
			if !condition.Implicit {
				all = append(all, &condition.Element)
			}
		}
		return all
	}
	b := d.BPMN
	all = appendPointers(all, b.Processes)
	all = appendPointers(all, b.Nodes)
	all = appendPointers(all, b.Flows)
	all = appendPointers(all, b.Subjects)
	all = appendPointers(all, b.GlobalTasks)
	all = appendPointers(all, b.Collaborations)
	all = appendPointers(all, b.Pools)
	all = appendPointers(all, b.MessageFlows)
	all = appendPointers(all, b.Artifacts)
	all = appendPointers(all, b.Data)
	for _, scope := range b.Scopes {
		all = appendValues(all, scope.Variables)
		all = appendLanes(all, scope.Lanes)
	}
	return all
}

// embedder is any type that embeds an [Element].
type embedder interface{ element() *Element }

func (e *Element) element() *Element { return e }

func appendPointers[T embedder](all []*Element, parts []T) []*Element {
	for _, part := range parts {
		all = append(all, part.element())
	}
	return all
}

func appendValues[T any, P interface {
	*T
	embedder
}](all []*Element, parts []T) []*Element {
	for i := range parts {
		all = append(all, P(&parts[i]).element())
	}
	return all
}

func appendLanes(all []*Element, lanes []*Lane) []*Element {
	for _, lane := range lanes {
		all = appendLanes(append(all, &lane.Element), lane.Lanes)
	}
	return all
}
