// Package plangen writes case plans for property tests and benchmarks.
package plangen

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Random returns a small YAML plan that mixes every construct. Most of its stages follow on from
// the one before, so that runs get far enough to meet the odd rules, and about half of the plans are sound.
func Random(seed uint64) string {
	g := &random{Rand: rand.New(rand.NewPCG(seed, 0))}
	g.wild = []int{1, 3, 8}[g.IntN(3)]
	for stage := range 2 + g.IntN(4) {
		g.tasks = append(g.tasks, nil)
		for task := range 1 + g.IntN(4) {
			g.tasks[stage] = append(g.tasks[stage], fmt.Sprintf("T%d%c", stage, 'a'+task))
		}
	}
	g.line("case: Random %d", seed)
	g.line("fields:\n  a: bool\n  b: bool\n  d: {values: [x, y, z]}\n  n: {type: int, min: 0, max: 9, input: true}\n  count: {type: int, default: 0}")
	g.line("events:\n  Ping:\n  Update: {writes: [b]}")
	if g.odd(4) {
		g.line("exit:\n  - {%s}", g.rule(g.anyTrigger()))
	}
	g.line("stages:")
	for stage := range g.tasks {
		g.stage(stage)
	}
	for lane := range 2 {
		if g.odd(4) {
			g.lane(lane)
		}
	}
	return g.text.String()
}

type random struct {
	*rand.Rand
	text  strings.Builder
	tasks [][]string
	wild  int // how often the odd constructs occur
}

func (g *random) line(format string, args ...any) { fmt.Fprintf(&g.text, format+"\n", args...) }
func (g *random) odd(weight int) bool             { return g.IntN(100) < weight*g.wild }
func (g *random) pick(options ...string) string   { return options[g.IntN(len(options))] }
func (g *random) anyStage() string                { return fmt.Sprint("S", g.IntN(len(g.tasks))) }
func (g *random) anyTask() string                 { return g.pick(g.tasks[g.IntN(len(g.tasks))]...) }

func (g *random) guard() string {
	return g.pick("a == true", "a != true", "b == true", "b != true", `d == "x"`, `d != "y"`, "n > 5", "n <= 5", "n < 5", "count < 2", "a == true && b != true")
}

func (g *random) rule(trigger string) string {
	if g.IntN(2) == 0 {
		return "when: " + trigger
	}
	return "when: " + trigger + ", if: " + g.guard()
}

func (g *random) anyTrigger() string {
	switch g.IntN(9) {
	case 0, 1:
		return "{taskCompleted: " + g.anyTask() + "}"
	case 2:
		return "{taskCompleted: [" + g.anyTask() + ", " + g.anyTask() + "]}"
	case 3:
		return "{stageCompleted: [" + g.anyStage() + ", " + g.anyStage() + "]}"
	case 4:
		return g.pick("Ping", "Update", "{fieldChanged: a}")
	default:
		return "{" + g.pick("stageCompleted", "stageExited", "stageExited", "stageEntered") + ": " + g.anyStage() + "}"
	}
}

func (g *random) stage(stage int) {
	g.line("  - name: S%d\n    required: %t\n    entry:", stage, g.IntN(4) > 0)
	switch {
	case stage == 0 || g.IntN(5) == 0:
		g.line("      - {when: CaseStarted}")
	case stage > 1 && g.IntN(4) == 0:
		g.line("      - {when: {stageCompleted: [S%d, S%d]}}", stage-2, stage-1)
	case g.odd(3):
		g.line("      - {%s}", g.rule(fmt.Sprintf("{stageCompleted: S%d}", g.IntN(stage))))
	default:
		g.line("      - {when: {stageCompleted: S%d}}", g.IntN(stage))
	}
	if g.odd(4) {
		g.line("      - {%s, interrupt: %t}", g.rule(g.pick(g.anyTrigger(), g.anyTrigger(), "Selected")), g.IntN(4) == 0)
	}
	g.ends(stage)
	g.line("    tasks:")
	for i, name := range g.tasks[stage] {
		g.line("      - {name: %s%s}", name, g.taskOptions(g.tasks[stage][:i]))
	}
}

func (g *random) ends(stage int) {
	var exits []string
	if g.IntN(3) == 0 {
		action := g.pick("exit-case", "advance", "advance")
		if g.odd(4) {
			action = g.pick("wait-for-selection", "return-to-origin", "complete-case")
		}
		exits = append(exits, fmt.Sprintf("{when: {taskCompleted: %s}, if: %s, action: %s}", g.pick(g.tasks[stage]...), g.guard(), action))
		if action == "advance" && !g.odd(6) {
			g.line("    reentry:\n      - {when: {stageExited: S%d}}", stage+g.IntN(2)*g.IntN(len(g.tasks)-stage))
		}
	}
	if g.odd(2) {
		exits = append(exits, "{"+g.rule(g.anyTrigger())+"}")
	}
	if g.odd(2) {
		g.line("    sla: {within: P%dD, atRisk: 50}", 1+g.IntN(3))
		exits = append(exits, fmt.Sprintf("{when: {%s: S%d}, action: %s}", g.pick("slaBreached", "slaAtRisk"), stage, g.pick("advance", "exit-case")))
	}
	if exits != nil {
		g.line("    exit: [%s]", strings.Join(exits, ", "))
	}
	if g.odd(3) {
		g.line("    complete: [{%s}, {%s}]", g.rule("AllRequiredTasksDone"), g.rule("{taskCompleted: "+g.pick(g.tasks[stage]...)+"}"))
	}
}

func (g *random) taskOptions(earlier []string) string {
	var options string
	switch {
	case g.IntN(3) == 0:
		options += ", entry: [{when: StageEntered}]"
	case len(earlier) > 0 && g.odd(4):
		options += ", entry: [{" + g.rule("{taskCompleted: ["+g.pick(earlier...)+", "+g.pick(earlier...)+"]}") + "}]"
	case g.odd(1):
		options += ", entry: [{" + g.rule(g.pick("Requested", g.anyTrigger())) + "}]"
	}
	if g.IntN(3) == 0 {
		options += ", writes: [" + g.pick("a", "b", "d") + "]"
	}
	for _, option := range []string{", required: false", ", once: true", ", skipIf: " + g.guard(), ", set: {count: count + 1}", ", after: " + g.pick("P1D", "P2D")} {
		if g.odd(1) {
			options += option
		}
	}
	return options
}

func (g *random) lane(number int) {
	g.line("  - name: Lane%d\n    secondary: true\n    tasks: [{name: Handle%d}]", number, number)
	g.line("    entry: [{%s}]", g.rule(g.pick("Ping", "Update", g.anyTrigger())))
	g.line("    complete: [{when: AllRequiredTasksDone, action: %s}]", g.pick("exit-case", "exit-case", "return-to-origin", "advance"))
}
