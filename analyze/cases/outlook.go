package cases

import (
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// outlook is what can still happen to each stage, judged by the entry rules alone.
type outlook struct {
	ahead   []bool // it is active or may be entered
	carries []bool // it may be entered without an interruption, so its running tasks could carry over
	// gates lists, for each stage, its nearest dominator: a stage that must be entered on every way to it. It is root if there is none.
	gates []int
	order []int // of the stages ahead: each after its gate
}

// stageGraph has an arc from each stage to those that its signals can enter, and from a root to those that outside inputs can.
type stageGraph struct {
	*structure
	arcs     [][]arc // by stage, then the root
	selected []arc
	known    map[string]*outlook
	key      []byte
}

type arc struct {
	to   int
	soft bool // the entry does not interrupt
}

func newStageGraph(s *structure) *stageGraph {
	g := &stageGraph{structure: s, arcs: make([][]arc, len(s.Stages)+1), known: map[string]*outlook{}}
	root := len(s.Stages)
	for i := range s.Groups {
		c := s.Groups[i].Condition
		for _, signal := range s.Groups[i].Signals {
			kind, _ := s.Split(signal)
			entry := arc{c.Stage, !c.Interrupts}
			switch from := s.StageOf(signal); {
			case c.Slot == model.SlotTaskEntry && kind == cases.AlarmRang && !s.inert[signal]: // its task runs without the stage (C21)
				g.arcs[root] = append(g.arcs[root], entry)
			case c.Slot != model.SlotStageEntry || kind == cases.CaseStarted:
			case kind == cases.StageSelected:
				g.selected = append(g.selected, entry)
			case from == model.None:
				g.arcs[root] = append(g.arcs[root], entry)
			default:
				g.arcs[from] = append(g.arcs[from], entry)
			}
		}
	}
	for stage := range s.Stages {
		if s.stages[stage].waits {
			g.arcs[stage] = append(g.arcs[stage], g.selected...)
		}
	}
	return g
}

// The ways in which a stage is a source of what happens next.
const (
	sourceActive = 1 << iota
	sourceWaiting
	sourceOrigin
	sourceLeftover
)

// of returns the outlook of a state. Many states share one, as it depends on the stages only.
func (g *stageGraph) of(state *cases.State) *outlook {
	g.key = g.key[:0]
	source := func(stage int, how byte) { g.key = append(g.key, byte(stage>>16), byte(stage>>8), byte(stage), how) }
	for stage := cases.NextSet(state.Stages, 0); stage < len(g.Stages); stage = cases.NextSet(state.Stages, stage+1) {
		if state.Stages[stage]&cases.IsActive != 0 {
			source(stage, sourceActive)
		} else if state.Stages[stage]&cases.AwaitsSelection != 0 {
			source(stage, sourceWaiting)
		}
	}
	for stage := range origins(g.Program, state) {
		source(stage, sourceOrigin)
	}
	for task := cases.NextSet(state.Tasks, 0); task < len(g.Tasks); task = cases.NextSet(state.Tasks, task+1) {
		if stage := g.Tasks[task].Stage; g.tasks[task].exported && state.Tasks[task]&cases.IsRunning != 0 && state.Stages[stage]&cases.IsActive == 0 {
			source(stage, sourceLeftover)
		}
	}
	o, ok := g.known[string(g.key)]
	if !ok {
		o = g.survey(g.rootArcs())
		g.known[string(g.key)] = o
	}
	return o
}

func (g *stageGraph) rootArcs() []arc {
	arcs := slices.Clone(g.arcs[len(g.Stages)])
	for source := range slices.Chunk(g.key, 4) {
		switch stage := int(source[0])<<16 | int(source[1])<<8 | int(source[2]); source[3] {
		case sourceActive, sourceOrigin:
			arcs = append(arcs, arc{to: stage})
		case sourceWaiting:
			arcs = append(arcs, g.selected...)
		default:
			arcs = append(arcs, g.arcs[stage]...)
		}
	}
	return arcs
}

// survey finds the stages ahead, and their dominators by the algorithm of Cooper, Harvey and Kennedy.
func (g *stageGraph) survey(rootArcs []arc) *outlook {
	root := len(g.Stages)
	o := &outlook{ahead: make([]bool, root+1), carries: make([]bool, root+1), gates: make([]int, root+1)}
	arcsOf := func(stage int) []arc {
		if stage == root {
			return rootArcs
		}
		return g.arcs[stage]
	}
	finish := make([]int, root+1)
	var visit func(stage int)
	visit = func(stage int) {
		o.ahead[stage], o.gates[stage] = true, model.None
		o.carries[stage] = o.carries[stage] || g.softReturn
		for _, a := range arcsOf(stage) {
			if o.carries[a.to] = o.carries[a.to] || a.soft; !o.ahead[a.to] {
				visit(a.to)
			}
		}
		finish[stage], o.order = len(o.order), append(o.order, stage)
	}
	visit(root)
	slices.Reverse(o.order)
	o.gates[root] = root
	for changed := g.hasAllStages; changed; {
		changed = false
		for _, from := range o.order {
			for _, a := range arcsOf(from) {
				gate := from
				for other := o.gates[a.to]; other != model.None && other != gate; {
					if finish[other] < finish[gate] {
						other = o.gates[other]
					} else {
						gate = o.gates[gate]
					}
				}
				changed = changed || gate != o.gates[a.to]
				o.gates[a.to] = gate
			}
		}
	}
	o.order = o.order[1:]
	return o
}
