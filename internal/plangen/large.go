package plangen

import (
	"fmt"
	"strings"
)

// Large returns a sound YAML plan with that many stages, at least ten. For each ten stages it has a hundred tasks,
// up to twenty of them in parallel; five guarded fields, each read in the stage that writes it or the next;
// rework loops, one of which leads back into the ten before; and one secondary stage.
func Large(stages int) string {
	var b strings.Builder
	lanes := stages / 10
	primary := stages - lanes
	b.WriteString("case: Large\nfields:\n")
	for stage := range primary {
		if kind := fieldKind(stage); kind != "" {
			fmt.Fprintf(&b, "  f%d: %s\n", stage, kind)
		}
	}
	b.WriteString("events:\n")
	for lane := range lanes {
		fmt.Fprintf(&b, "  Alert%d:\n", lane)
	}
	b.WriteString("stages:\n")
	for stage := range primary {
		writePrimary(&b, stage, primary)
	}
	for lane := range lanes {
		fmt.Fprintf(&b, "  - name: Lane %d\n    secondary: true\n    entry: [{when: Alert%[1]d}]\n    tasks: [{name: Handle %[1]d}]\n", lane)
		fmt.Fprintf(&b, "    complete: [{when: AllRequiredTasksDone, action: %s}]\n", []string{"exit-case", "complete-case"}[lane%2])
	}
	return b.String()
}

// The roles of the nine primary stages in each ten.
const (
	rejects  = 1 // a value exits the case
	branches = 2 // the next stage reads its field
	reworks  = 4 // a value leads two stages back
	wide     = 5 // twenty tasks in parallel, one of which can send the stage round again
	sendsFar = 7 // a value leads back into the ten before
	roles    = 9
)

func fieldKind(stage int) string {
	switch stage % roles {
	case rejects, wide:
		return "bool"
	case branches:
		return "{type: number, min: 0}"
	case reworks, sendsFar:
		return "{values: [accept, rework, waive]}"
	default:
		return ""
	}
}

func writePrimary(b *strings.Builder, stage, primary int) {
	fmt.Fprintf(b, "  - name: Stage %d\n    required: true\n    entry:\n", stage)
	switch {
	case stage == 0:
		b.WriteString("      - when: CaseStarted\n")
	case (stage-1)%roles == branches:
		fmt.Fprintf(b, "      - {when: {stageCompleted: Stage %d}, if: f%[1]d > 100}\n      - {when: {stageCompleted: Stage %[1]d}, if: f%[1]d <= 100}\n", stage-1)
	default:
		fmt.Fprintf(b, "      - when: {stageCompleted: Stage %d}\n", stage-1)
	}
	for from := stage; from < min(primary, stage+roles+3); from++ {
		if from%roles == wide && from == stage || from%roles == reworks && from-2 == stage || from%roles == sendsFar && max(0, from-roles-2) == stage {
			fmt.Fprintf(b, "      - when: {stageExited: Stage %d}\n", from)
		}
	}
	tasks, parallel := 10, 3
	switch stage % roles {
	case rejects:
		fmt.Fprintf(b, "    exit: [{name: Rejected, when: Decided%d, if: f%[1]d == false, action: exit-case}]\n", stage)
	case reworks, sendsFar:
		fmt.Fprintf(b, "    exit: [{name: Rework, when: Decided%d, if: f%[1]d == \"rework\"}]\n", stage)
	case wide:
		fmt.Fprintf(b, "    exit: [{name: Again, when: Decided%d, if: f%[1]d == false}]\n", stage)
		tasks, parallel = 20, 20
	case roles - 1:
		tasks = 9
	}
	b.WriteString("    tasks:\n")
	for task := range tasks {
		fmt.Fprintf(b, "      - {name: Task %d.%d", stage, task)
		if task < parallel {
			b.WriteString(", entry: [{when: StageEntered}]")
		}
		if task == 0 && fieldKind(stage) != "" {
			fmt.Fprintf(b, ", writes: [f%d], emits: Decided%[1]d", stage)
		}
		b.WriteString("}\n")
	}
}
