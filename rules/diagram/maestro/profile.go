package maestro

import (
	"strings"

	"caselint/model"
	"caselint/rules"
)

func isMaestro(p *rules.Pass) bool { return p.BPMN.Profile == model.ProfileMaestro }

// maestroNodes returns the nodes of a Maestro file, and none of any other.
func maestroNodes(p *rules.Pass) []*model.FlowNode {
	if !isMaestro(p) {
		return nil
	}
	return p.BPMN.Nodes
}

// typeOf returns the uipath:type of a node, or "".
func typeOf(n *model.FlowNode) string {
	if n.Maestro == nil {
		return ""
	}
	return n.Maestro.Type
}

// hasValue reports whether an input is there and not blank.
func hasValue(input *model.Mapping) bool {
	return input != nil && strings.TrimSpace(input.Value.Text) != ""
}
