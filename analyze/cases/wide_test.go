package cases_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// widePlan returns a small plan of the kind that multiplies states: parallel stages with SLAs, reminders,
// timers, ad-hoc tasks and rework, beside lanes that return to them.
func widePlan(seed uint64) string {
	r := rand.New(rand.NewPCG(seed, 2))
	pick := func(options ...string) string { return options[r.IntN(len(options))] }
	maybe := func(oneIn int, text string) string {
		if r.IntN(oneIn) > 0 {
			return ""
		}
		return text
	}
	days := func() string { return pick("P1D", "P2D", "P4D") }
	text := "case: Wide\nfields: {a: bool, b: bool}\nevents: {Ask: , Quit: }\nsla: {within: " + days() + "}\nstages:\n" +
		"  - {name: First, required: true, entry: [{when: CaseStarted}], tasks: [{name: Open" + maybe(4, ", after: "+days()) + "}]}\n"
	var all, laneEntries []string
	for i := range 2 + r.IntN(2) {
		name, field := fmt.Sprint("S", i), pick("a", "b")
		side := pick("Requested", "Ask", "{slaAtRisk: S#}", "{slaAtRisk: S#}", "{slaBreached: S#}", "{slaBreached: case}", "{slaAtRisk: S0}")
		stage := "  - name: S#\n    required: true\n    sla: {within: " + days() + ", atRisk: 50}\n" +
			"    entry: [{when: " + pick("CaseStarted", "{stageCompleted: First}") + "}" + maybe(2, ", {when: {stageExited: S#}}") + "]\n" +
			"    tasks: [{name: A#" + maybe(3, ", writes: ["+field+"]") + maybe(6, ", after: "+days()) + maybe(8, ", once: true") + "}" +
			maybe(2, ", {name: B#"+maybe(4, ", writes: ["+field+"]")+"}") +
			maybe(1+i, ", {name: Side#, required: "+pick("false", "false", "false", "true")+maybe(8, ", writes: [a]")+", entry: [{when: "+side+maybe(6, ", if: b == true")+"}]}") + "]\n" +
			maybe(2, "    exit: [{when: "+pick("{taskCompleted: A#}, if: "+field+" == true", "{slaBreached: S#}")+", action: "+pick("advance", "exit-case")+"}]\n")
		text, all = text+strings.ReplaceAll(stage, "#", name[1:]), append(all, name)
		if r.IntN(4) == 0 {
			laneEntries = append(laneEntries, "{when: "+pick("Ask", "{slaBreached: "+name+"}", "{taskCompleted: A"+name[1:]+"}, if: a == true")+"}")
		}
	}
	text += maybe(2, "  - {name: Last, required: true, entry: [{when: {stageCompleted: ["+strings.Join(all, ", ")+"]}}], "+
		"tasks: [{name: Close, skipIf: "+pick("a == true", "b == false", "a == true && b == true")+"}]}\n")
	lane := "  - {name: %[1]s, secondary: true, entry: [%s], tasks: [{name: Do %[1]s}], complete: [{when: AllRequiredTasksDone, action: %[3]s}]}\n"
	if laneEntries != nil {
		text += fmt.Sprintf(lane, "Lane", strings.Join(laneEntries, ", "), "return-to-origin")
	}
	return text + maybe(3, fmt.Sprintf(lane, "Gone", "{when: Quit}", "exit-case"))
}

func TestReductionsKeepEveryOutcomeOfWidePlans(t *testing.T) {
	compareOnRandomPlans(t, widePlan, *seeds/4)
}
