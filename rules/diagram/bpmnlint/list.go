// Package bpmnlint holds the rules that bpmnlint also has, under its names and on the same elements, so that a
// .bpmnlintrc carries over. Unlike bpmnlint, they count flows by sourceRef and targetRef, and follow eventDefinitionRef.
package bpmnlint

import "caselint/rules"

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	adHocSubProcess,
	conditionalEvent,
	conditionalFlows,
	endEventRequired,
	eventBasedGateway,
	eventSubProcessTypedStartEvent,
	fakeJoin,
	global,
	labelRequired,
	linkEvent,
	noBpmndi,
	noComplexGateway,
	noDisconnected,
	noDuplicateSequenceFlows,
	noGatewayJoinFork,
	noImplicitEnd,
	noImplicitSplit,
	noImplicitStart,
	noInclusiveGateway,
	noOverlappingElements,
	singleBlankStartEvent,
	singleEventDefinition,
	standardSize,
	startEventRequired,
	subProcessBlankStartEvent,
	superfluousGateway,
	superfluousLabel,
	superfluousTermination,
}
