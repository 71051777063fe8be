package cases

import (
	"slices"

	"caselint/analyze"
	"caselint/analyze/search"
	"caselint/model"
	"caselint/runtime/cases"
)

// Defect is one cause of a case's not closing, with a run that shows it.
type Defect struct {
	// Obstacle is the cause, unless the case faults.
	Obstacle *cases.Obstacle
	// Fault is why the case faults. Formula is what failed; it is nil for a livelock, and Obstacle then says where.
	Fault   error
	Formula *cases.Formula
	Witness *analyze.Witness
	tries   int
}

// Defects returns the distinct causes of the case's not closing.
func (s *Space) Defects() []*Defect { return s.defects() }

// Budgets of the hunt for distinct causes. They never change the verdict.
const (
	maxDiagnosedEvents = 100_000
	maxRepeatedMoves   = 48 // runs that get stuck by a move which has been diagnosed elsewhere
	maxTries           = 4  // for a witness without assumptions, for one cause
)

// hunt diagnoses the runs that pass a point of no return or come to a dead end.
type hunt struct {
	*Space
	doomed   []bool
	trapOf   map[search.State][]search.State // by the state at which a witness ends
	routes   *search.Routes
	found    map[causeKey]*Defect
	defects  []*Defect
	events   int
	canClose bool
}

func (s *Space) findDefects() []*Defect {
	h := &hunt{Space: s, doomed: s.doomed(), trapOf: map[search.State][]search.State{}, found: map[causeKey]*Defect{}}
	if !slices.Contains(h.doomed, true) {
		return nil
	}
	h.canClose = s.CanClose()
	for _, trap := range s.graph.Traps(func(state search.State) bool { return h.doomed[state] }) {
		h.addTrap(trap)
	}
	h.routes = s.graph.RoutesTo(func(state search.State) bool { return h.trapOf[state] != nil })
	h.diagnoseAll(search.Certain)
	h.diagnoseAll(search.Any)
	return oneForEachCatcher(withoutConsequences(h.defects))
}

// addTrap notes where witnesses end in a trap: where it is at rest, or anywhere if it is a loop that never rests.
func (h *hunt) addTrap(trap []search.State) {
	for _, state := range trap {
		if h.rests(state) {
			h.trapOf[state] = []search.State{state}
			return
		}
	}
	for _, state := range trap {
		h.trapOf[state] = trap
	}
}

// rests reports whether no task runs and no selection can be made in a state.
func (h *hunt) rests(state search.State) bool {
	h.system.decode(h.graph.Bytes(state))
	running := slices.ContainsFunc(h.system.from.Tasks, isRunning)
	return !slices.ContainsFunc(h.graph.Edges(state), func(e search.Edge) bool {
		kind := h.system.moves[e.Move].Input.Kind
		behindAlarm := running && kind == cases.Ring && e.Kind&search.Progress != 0 // a timer has no move while an SLA must come first
		return kind == cases.Complete || kind == cases.Select || behindAlarm
	})
}

func (h *hunt) diagnoseAll(accept func(search.Edge) bool) {
	// A hatch out of a state that is already doomed shows nothing but more of the same cause.
	usable := func(from search.State, e search.Edge) bool {
		return accept(e) && (!h.doomed[from] || e.Kind&search.Progress != 0)
	}
	paths := h.graph.ShortestPathsBy(usable)
	seen, repeats := map[int32]bool{}, 0
	for _, from := range paths.Order {
		for _, e := range h.graph.Edges(from) {
			if !usable(from, e) || !h.doomed[e.To] || h.doomed[from] && (h.trapOf[e.To] == nil || h.trapOf[from] != nil) {
				continue
			}
			if seen[e.Move] {
				repeats++
			}
			if h.events > maxDiagnosedEvents && len(h.defects) > 0 || seen[e.Move] && repeats > maxRepeatedMoves {
				continue
			}
			seen[e.Move] = true
			rest, _ := h.routes.From(e.To)
			h.diagnose(slices.Concat(paths.To(from), []search.Edge{e}, rest))
		}
	}
}

func (h *hunt) diagnose(path []search.Edge) {
	h.events += len(path)
	r := h.record(path)
	if noReturn := slices.IndexFunc(path, func(e search.Edge) bool { return h.doomed[e.To] }); !h.doomed[0] {
		r.decisive = len(h.moves(path[:noReturn+1]))
	}
	last := path[len(path)-1]
	trap := h.trapOf[last.To]
	loops := !h.rests(last.To)
	end := ending(!loops)
	instance, _, applied := r.replay(r.events(), 0, end)
	if !applied || instance.Closed() && instance.Fault() == nil {
		return
	}
	switch {
	case instance.Fault() != nil:
		h.keep(h.faultOf(&h.system.moves[last.Move], instance.Fault()), r, end, instance)
	case loops:
		h.keep(&Defect{Obstacle: h.loopObstacle(trap, instance)}, r, end, instance)
	default:
		for _, o := range instance.Obstacles() {
			h.keep(&Defect{Obstacle: o}, r, end, instance)
		}
	}
}

func (h *hunt) faultOf(move *Move, fault error) *Defect {
	d := &Defect{Fault: fault}
	if i := slices.IndexFunc(move.Effects, func(e cases.Effect) bool { return e.Kind == cases.FaultedCase }); i >= 0 && move.Effects[i].Subject != model.None {
		d.Formula = h.Program.Formulas[move.Effects[i].Subject]
		return d
	}
	d.Obstacle = h.blameLoop(move.Effects[len(move.Effects)/2:])
	d.Obstacle.Why += ", with no work in between, until the case faults"
	return d
}

// keep gives a defect its witness, unless its cause already has one that is as certain.
func (h *hunt) keep(d *Defect, r *recorder, end ending, instance *cases.Instance) {
	known := h.found[d.key()]
	if known != nil {
		if known.tries++; known.tries > maxTries || len(known.Witness.Assumes) <= len(r.doubts) {
			return
		}
	}
	if d.Witness = r.witness(end); d.Witness == nil {
		return
	}
	d.Witness.Assumes = slices.Concat(d.Witness.Assumes, guessed(d.Formula, instance), r.readingsRelied(instance.Status()), h.rescuers(d, instance))
	if h.canClose { // else the values that the plan does mention fare no better
		d.Witness.Assumes = append(d.Witness.Assumes, r.unmentioned(d.Obstacle)...)
	}
	switch {
	case known == nil:
		h.found[d.key()], h.defects = d, append(h.defects, d)
	case len(d.Witness.Assumes) < len(known.Witness.Assumes):
		d.tries = known.tries
		*known = *d
	}
}
