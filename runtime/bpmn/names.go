package bpmn

import (
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// nodesFor returns the nodes of some kind that a log's name can mean. It rejects a name that has none.
func (m *Machine) nodesFor(name, noun string, fits func(*net.Node) bool) []*net.Node {
	nodes := m.nodesNamed(name)
	if slices.ContainsFunc(nodes, fits) {
		return nodes
	}
	if len(nodes) > 0 {
		m.reject("%s is not %s", nodes[0].Title(), noun)
	}
	var known []string
	for _, n := range m.net.Nodes {
		if fits(n) {
			known = append(known, n.ID, oneLine(n.Name))
		}
	}
	m.rejectUnknown(noun, name, known)
	return nil
}

func (m *Machine) rejectUnknown(noun, name string, known []string) {
	if nearest := model.Nearest(name, known); nearest != "" {
		m.reject("%q is not %s of the model; did you mean %q?", name, noun, nearest)
	}
	m.reject("%q is not %s of the model", name, noun)
}

// pickRun returns the run that an event's `item` means, or else the oldest.
func (m *Machine) pickRun(n *net.Node, ids []ref, item *int) ref {
	if item == nil {
		return ids[0]
	}
	byIndex := m.itemsOfOneLoop(ids)
	for at, id := range ids {
		if byIndex && int(m.run(id).count) == *item || !byIndex && at == *item {
			return id
		}
	}
	m.reject("%s has no item %d that is waiting; items count from 0", n.Title(), *item)
	return 0
}

// flowNamed finds a flow by its id, its name, or the node that it leads to.
func (m *Machine) flowNamed(n *net.Node, flows []*net.Flow, name string) *net.Flow {
	for _, matches := range [...]func(f *net.Flow) bool{
		func(f *net.Flow) bool { return f.ID == name },
		func(f *net.Flow) bool { return oneLine(f.Name) == oneLine(name) },
		func(f *net.Flow) bool { return slices.Contains(m.nodesNamed(name), f.To) },
	} {
		if at := slices.IndexFunc(flows, func(f *net.Flow) bool { return f.SequenceFlow != nil && matches(f) }); at >= 0 {
			return flows[at]
		}
	}
	m.reject("%s has no flow %q; it has %s", n.Title(), name, titles(flows))
	return nil
}
