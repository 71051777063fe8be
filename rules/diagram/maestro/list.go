// Package maestro holds the rules for BPMN files that declare the uipath namespace (B35 to B39).
package maestro

import "caselint/rules"

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	actionTimerOutOfRange,
	bareVariableName,
	conditionAssigns,
	conditionIsLiteral,
	emptyRequiredInput,
	notRunByMaestro,
	passThroughGateway,
	scriptNeverRuns,
	startRefusedByMaestro,
	timerInWeeks,
	unboundResource,
	undeclaredOutputVariable,
	unknownProcessVariable,
	variableNotSet,
}
