package cases_test

import (
	"fmt"
	"strings"
	"testing"

	"caselint/analyze"
	"caselint/analyze/cases"
	"caselint/internal/plangen"
)

// repeat writes a line twenty times, with its number for each #.
func repeat(line string) string {
	var b strings.Builder
	for i := range 20 {
		b.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)))
	}
	return b.String()
}

// Each of these has a million states or more without the reductions.
func TestWidePlansNeedFewStates(t *testing.T) {
	head := "case: P\nevents: {Withdrawn: }\nfields:\n" + repeat("  f#: bool\n") + "stages:\n" +
		"  - {name: Lane, secondary: true, entry: [{when: Withdrawn}], tasks: [{name: Confirm}], complete: [{when: AllRequiredTasksDone, action: exit-case}]}\n"
	oneStage := head + "  - name: S\n    required: true\n    entry: [{when: CaseStarted}]\n    tasks:\n"
	checks := oneStage + repeat("      - {name: T#, writes: [f#], entry: [{when: StageEntered}]}\n") + "    exit:\n"
	for name, text := range map[string]string{
		"parallel stages": head + repeat("  - {name: S#, required: true, entry: [{when: CaseStarted}], tasks: [{name: A#, writes: [f#]}, {name: B#, skipIf: f#}, {name: C#}]}\n"),
		"parallel stages that can each exit the case": head + repeat("  - {name: S#, required: true, entry: [{when: CaseStarted}], tasks: [{name: A#, writes: [f#]}, {name: B#}], "+
			"exit: [{when: {taskCompleted: A#}, if: f#, action: exit-case}]}\n"),
		"parallel checks":         checks + repeat("      - {when: {taskCompleted: T#}, if: f#, action: exit-case}\n"),
		"one guard on all fields": checks + "      - {when: AllRequiredTasksDone, action: exit-case, if: " + repeat("f# || ") + "false}\n",
		"ad-hoc tasks":            oneStage + "      - {name: Main}\n" + repeat("      - {name: T#, entry: [{when: Requested}]}\n"),
		"parallel stages with reminders and ad-hoc tasks": head + repeat("  - {name: S#, required: true, entry: [{when: CaseStarted}], sla: {within: P1#D, atRisk: 80}, "+
			"tasks: [{name: A#}, {name: B#, entry: [{when: Requested}]}, {name: C#, required: false, entry: [{when: {slaAtRisk: S#}}]}]}\n"),
		"a hundred stages": plangen.Large(100),
	} {
		if space := cases.Explore(readPlan(t, text), analyze.Options{MaxStates: 2000}); space.Verdict() != analyze.Sound {
			t.Errorf("%s: %s after %d states", name, space.Verdict(), space.States())
		}
	}
}

// A lane can find any of them completed, so that much is explored, but not how far each of the others has got.
func TestALaneMultipliesOnlyByTheStagesThatAreCompleted(t *testing.T) {
	text := "case: P\nevents: {Asked: }\nfields:\n" + repeat("  f#: bool\n") + "stages:\n" +
		"  - {name: Lane, secondary: true, entry: [{when: Asked}], tasks: [{name: Answer}], complete: [{when: AllRequiredTasksDone, action: return-to-origin}]}\n"
	stages := strings.SplitAfter(repeat("  - {name: S#, required: true, entry: [{when: CaseStarted}], tasks: [{name: A#, writes: [f#]}, {name: B#}, {name: C#}], "+
		"exit: [{when: {taskCompleted: A#}, if: f#, action: exit-case}]}\n"), "\n")
	if space := cases.Explore(readPlan(t, text+strings.Join(stages[:7], "")), analyze.Options{MaxStates: 2000}); space.Verdict() != analyze.Sound {
		t.Errorf("%s after %d states", space.Verdict(), space.States())
	}
}

func TestValuesThatALoopComputesAreFinitelyMany(t *testing.T) {
	for name, loop := range map[string]struct{ field, next, again string }{
		"a log":                  {"{type: list, default: []}", "x + [ok]", "!ok"},
		"a list that is counted": {"{type: list, default: []}", "x + [1]", "!ok || size(x) < 3"},
		"a text that doubles":    {"{type: string, default: a}", "x + x", "!ok || size(x) < 3"},
		"every seventh pass":     {"{type: int, default: 0}", "x + 1", "!ok || x % 7 != 0"},
		"counting down":          {"{type: int, default: 0}", "x - 1", "!ok || x % 4 != 0 || x % 6 != 0"},
	} {
		text := fmt.Sprintf("case: P\nfields: {ok: bool, x: %s}\nstages:\n  - {name: S, required: true, entry: [{when: CaseStarted}, {when: {stageExited: S}}], "+
			"tasks: [{name: A, writes: [ok], set: {x: '%s'}}], exit: [{when: {taskCompleted: A}, if: '%s'}]}", loop.field, loop.next, loop.again)
		if space := cases.Explore(readPlan(t, text), analyze.Options{MaxStates: 2000}); space.Verdict() != analyze.Sound {
			t.Errorf("%s: %s after %d states", name, space.Verdict(), space.States())
		}
	}
}
