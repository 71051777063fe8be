package bpmn

import (
	"encoding/binary"
	"slices"
	"sync"

	"caselint/analyze/search"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

// system presents the step function to the search.
type system struct {
	*shape
	machine  *bpmn.Machine
	probe    bpmn.Probe
	domains  *domains
	stubborn *stubborn // nil if nothing is reduced
	folds    bool
	toggles  map[*net.Variable]toggle
	// hasty means that some moves were put off until after an assumption, which they then seem to need. wary forbids that.
	hasty, wary bool
	// live holds the liveness of variables between steps and within one. It is empty if none is dropped.
	live [2]func() *liveness

	// Of the state that is being expanded, and the move that is being tried.
	moves    []bpmn.Move
	sated    []bpmn.Move // left out for now; see isSurplus
	tokens   []bpmn.Token
	picked   []bool
	choices  runtime.Choices
	doubtful bool
	toggled  *net.Node // the split of which a toggle was turned on
	tried    int       // outcomes, of all moves of the state
	collided []int32
	encoded  []byte
	recorder *recorder // set while a path is being turned into a witness

	labels     []int  // of moves with choices: the move's index, how many choices, and those
	certain    []bool // by state: some path without doubt was seen to lead there
	goals      []site
	collisions []collisionSite
	faults     []*bpmn.Fault
	faultIndex map[faultKey]int
	skimped    bool // some outcomes of a move were not tried
	cutShort   bool // the search stopped because the graph had shown its verdict
}

// site is an edge of the graph.
type site struct {
	from          search.State
	edge          search.Edge
	seen, certain bool
}

type collisionSite struct {
	site
	place int32
}

type faultKey struct {
	kind    bpmn.FaultKind
	node    *net.Node
	place   int32
	formula *net.Formula
	code    string
}

// faulted is the first byte of a state that is only the index of a fault. The machine's states start with a lower one.
const faulted = 0x80

func newSystem(engine *bpmn.Engine, sh *shape, d *domains) *system {
	s := &system{shape: sh, domains: d, certain: []bool{true}, goals: make([]site, sh.Goals)}
	s.probe = bpmn.Probe{Traits: sh.traits, Pick: s.choices.Choose, Value: s.value, Doubt: s.doubt,
		Keep:    func(v *net.Variable, value any) any { return d.of(v).Saturate(value) },
		Collide: func(place int32) { s.collided = append(s.collided, place) },
		Skimp:   func(*net.Node) { s.skimped = true },
	}
	s.machine = engine.Search(&s.probe)
	return s
}

// reduce turns the reductions on.
func (s *system) reduce(watched map[*net.Variable]bool, watching, fold bool) {
	s.stubborn, s.folds = &stubborn{footprints: newFootprints(s.shape, watched, fold), watching: watching}, fold
	if !watching {
		s.toggles = s.stubborn.findToggles()
	}
	if len(s.Variables) > 0 {
		for i := range s.live {
			s.live[i] = sync.OnceValue(func() *liveness { return newLiveness(s.Net, watched, i == 1) })
		}
	}
}

func (s *system) value(v *net.Variable) any {
	chosen := s.domains.of(v).Values[s.chooseValue(v)]
	if chosen.Assumes != "" {
		s.doubt(func() string { return chosen.Assumes })
	}
	if s.recorder != nil {
		s.recorder.give(v, chosen.Value)
	}
	return chosen.Value
}

func (s *system) doubt(assumption func() string) {
	if s.doubtful = true; s.recorder != nil {
		s.recorder.doubts = append(s.recorder.doubts, assumption())
	}
}

// faultOf returns the fault that a state stands for, or nil.
func (s *system) faultOf(state []byte) *bpmn.Fault {
	if state[0] != faulted {
		return nil
	}
	index, _ := binary.Uvarint(state[1:])
	return s.faults[index]
}

// load puts the machine in a state, and lists the moves that the search makes there.
func (s *system) load(state []byte) {
	s.machine.Load(state)
	s.moves, s.tokens, s.sated = s.machine.Moves(s.moves[:0]), s.tokens[:0], s.sated[:0]
	for i := len(s.moves) - 1; i >= 0; i-- {
		if s.moves[i].Kind == bpmn.Fire && s.isSurplus(&s.moves[i]) {
			s.sated = append(s.sated, s.moves[i])
			s.moves = slices.Delete(s.moves, i, i+1)
		}
	}
}

func (s *system) loadedTokens() []bpmn.Token {
	if len(s.tokens) == 0 {
		s.tokens = s.machine.Tokens(s.tokens)
	}
	return s.tokens
}

// isSurplus reports whether a non-interrupting event has set off as much as the search follows at one time:
// two instances of an event subprocess, or one token on the path of a boundary event.
func (s *system) isSurplus(move *bpmn.Move) bool {
	event := move.Node
	if event.Host == nil && !event.StartsHandler() || event.Interrupts() {
		return false
	}
	tokens, running := s.loadedTokens(), 0
	for _, t := range tokens {
		n := s.nodeAt(t.Place)
		switch {
		case t.IsMark:
		case event.Host == nil && n == event.Parent && t.Parent == move.Owner:
			running++
		case event.Host != nil && t.Parent == tokens[move.Owner].Parent && s.of(n).side == s.of(event).side && s.of(n).side != 0:
			return true
		}
	}
	return running >= bpmn.MaxInstances
}

// nodeAt returns the node of a place, or the one that its flow leads to.
func (s *shape) nodeAt(place int32) *net.Node {
	if f := s.FlowAt(place); f != nil {
		return f.To
	}
	return s.Nodes[place]
}

// isBound reports whether a fault is only the edge of what the search looks at.
func isBound(fault *bpmn.Fault) bool {
	return fault.Kind == bpmn.FaultPile || fault.Kind == bpmn.FaultMail || fault.Kind == bpmn.FaultCrowd
}

func (s *system) do(move *bpmn.Move) bpmn.Outcome {
	s.doubtful, s.collided, s.toggled = false, s.collided[:0], nil
	calm := false
	if s.folds && move.Kind != bpmn.Resume {
		f := s.stubborn.ofMove(move)
		calm = f.marks&(loud|visible|loops|racy) == 0 && f.reads&f.writes == 0
	}
	return s.machine.Do(move, calm)
}

func (s *system) note(at site, outcome bpmn.Outcome) {
	if int(at.edge.To) == len(s.certain) {
		s.certain = append(s.certain, at.certain)
	} else if at.certain {
		s.certain[at.edge.To] = true
	}
	for _, goal := range outcome.Covered {
		if known := &s.goals[goal]; !known.seen || at.certain && !known.certain {
			*known = at
		}
	}
	for _, place := range s.collided {
		s.collisions = append(s.collisions, collisionSite{at, place})
	}
}

func (s *system) encode(outcome bpmn.Outcome) []byte {
	if fault := outcome.Fault; fault != nil {
		key := faultKey{fault.Kind, fault.Node, fault.Place, fault.Formula, fault.Code}
		index, known := s.faultIndex[key]
		if !known {
			if s.faultIndex == nil {
				s.faultIndex = map[faultKey]int{}
			}
			index = len(s.faults)
			s.faultIndex[key], s.faults = index, append(s.faults, fault)
		}
		s.encoded = binary.AppendUvarint(append(s.encoded[:0], faulted), uint64(index))
		return s.encoded
	}
	live := s.live[0]
	if outcome.Paused {
		live = s.live[1]
	}
	if live != nil {
		s.machine.Forget(func(v *net.Variable, place int32, moving bool) bool { return live().needs(v, place, moving) })
	}
	s.encoded = s.machine.Append(s.encoded[:0])
	return s.encoded
}

// label names the move that has just been made, with its choices.
func (s *system) label(index int) int32 {
	made := s.choices.Made()
	if !slices.ContainsFunc(made, func(choice int) bool { return choice != 0 }) {
		return int32(index)
	}
	at := len(s.labels)
	s.labels = append(append(s.labels, index, len(made)), made...)
	return ^int32(at)
}

// moveOf returns the move of an edge out of the loaded state, and makes ready to repeat its choices.
func (s *system) moveOf(e search.Edge) *bpmn.Move {
	if e.Move >= 0 {
		s.choices.Follow(nil)
		return &s.moves[e.Move]
	}
	label := s.labels[^e.Move:]
	s.choices.Follow(label[2 : 2+label[1]])
	return &s.moves[label[0]]
}
