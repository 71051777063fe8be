// Package caseflow holds the rules that read the state space of a case plan.
package caseflow

import "caselint/rules"

// Rules lists the package's rules.
var Rules = []*rules.Rule{
	requiredStageExitUncaught,
	caseCanGetStuck,
	guardCanFault,
	verificationIncomplete,
	unreachableStage,
	taskNeverStarts,
	ruleNeverFires,
	exitRacesCompletion,
	caseClosesBeforeEntry,
	taskRunsIntoReentry,
	taskOutlivesExit,
	interruptionCancelsParallelWork,
	overlappingEntries,
	entryIntoActiveStage,
}
