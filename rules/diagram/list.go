// Package diagram holds the static rules of BPMN that apply whatever the engine. Its sub-packages hold those about
// handlers, those of Maestro, and those that bpmnlint also has. Rules that need the state space are in rules/processflow.
package diagram

import "caselint/rules"

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	busyLoop,
	duplicateElementID,
	escalationBoundaryOnTask,
	flowCrossesBoundary,
	invalidConnection,
	invalidQuantity,
	invalidTimer,
	linkNameReused,
	messageFlowWithinPool,
	misplacedEvent,
	misplacedTimer,
	missingCondition,
	missingErrorCode,
	missingEventReference,
	noExecutableProcess,
	staleReference,
}
