// Package handlers holds the rules about event subprocesses and boundary events (B16 to B23).
package handlers

import "caselint/rules"

// Rules lists the rules of this package.
var Rules = []*rules.Rule{
	boundarySubprocessConflict,
	duplicateCatchAllBoundary,
	duplicateCatchAllSubprocess,
	duplicateErrorBoundary,
	duplicateErrorSubprocess,
	duplicateMessageStart,
	eventSubprocessFlow,
	eventSubprocessStart,
	nonInterruptingError,
	repeatedErrorBoundary,
	shadowedHandler,
}
