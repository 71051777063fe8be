// Package processflow holds the rules that read the state space of a BPMN model.
package processflow

import (
	"caselint/analyze/bpmn"
	"caselint/rules"
)

// Rules lists the package's rules.
var Rules = []*rules.Rule{
	processCanGetStuck,
	lackOfSynchronization,
	deadActivity,
	uncaughtError,
}

// spaceOf returns the state space of the file, or nil if it is not verified.
func spaceOf(p *rules.Pass) *bpmn.Space {
	space, _ := p.Space().(*bpmn.Space)
	return space
}
