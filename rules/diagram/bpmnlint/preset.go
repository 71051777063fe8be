package bpmnlint

import "caselint/rules"

// Preset returns the levels that one of bpmnlint's configs sets: "recommended", "correctness" or "all".
func Preset(name string) (levels map[string]rules.Severity, ok bool) {
	levels = map[string]rules.Severity{}
	set := func(level rules.Severity, list ...*rules.Rule) {
		for _, rule := range list {
			levels[rule.Name] = level
		}
	}
	switch name {
	case "all":
		set(rules.Error, Rules...)
	case "recommended":
		set(rules.Error, Rules...)
		set(rules.Warning, fakeJoin, global, noInclusiveGateway, noOverlappingElements,
			superfluousGateway, superfluousLabel, superfluousTermination)
		delete(levels, conditionalEvent.Name)
		delete(levels, standardSize.Name)
	case "correctness":
		set(rules.Error, adHocSubProcess, conditionalEvent, eventBasedGateway, eventSubProcessTypedStartEvent,
			linkEvent, singleBlankStartEvent, subProcessBlankStartEvent)
		set(rules.Warning, noDuplicateSequenceFlows)
	default:
		return nil, false
	}
	return levels, true
}
