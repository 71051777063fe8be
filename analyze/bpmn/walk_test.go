package bpmn_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"caselint/analyze"
	"caselint/analyze/bpmn"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/bpmn/net"
)

// walk gives a real instance random inputs, and shows each state to see.
func walk(space *bpmn.Space, random *rand.Rand, cover func(int), see func(model.Snapshot)) {
	instance := space.Engine().New(runtime.Observer{Cover: cover})
	for range 25 {
		inputs := instance.Inputs()
		if len(inputs) == 0 || instance.Status() == model.StatusFaulted {
			return
		}
		for _, n := range space.Net().Nodes {
			if n.Split.IsFree() {
				_ = instance.Apply(&model.Event{Type: model.EventChoose, Element: n.ID, Flows: []string{n.Outgoing[random.IntN(len(n.Outgoing))].ID}}) // it applies
			}
		}
		event := inputs[random.IntN(len(inputs))].Event
		if event.Type == model.EventStart {
			event.Hold, event.Data = true, map[string]any{"ok": random.IntN(2) == 0, "x": float64(random.IntN(3))}
			if space.Net().File.Profile == model.ProfileMaestro {
				event.Data = nil
			}
		}
		if _, undecided := errors.AsType[*runtime.Undecided](instance.Apply(&event)); undecided {
			return
		}
		see(instance.Snapshot())
	}
}

// Both searches look for collisions only where the graph allows one, so this checks them against the runtime alone.
func TestWhatARunShowsTheSearchFinds(t *testing.T) {
	eachRandomModel(t, func(t *testing.T, seed uint64, definitions *model.Definitions) bool {
		space := bpmn.Explore(definitions, analyze.Options{MaxStates: 3000})
		if !space.Complete() {
			return false
		}
		// The search bounds what repeats side by side, and takes that for meant; and it starts processes in one order.
		if len(definitions.Processes) > 1 || slices.ContainsFunc(space.Net().Nodes, func(n *net.Node) bool { return !n.Interrupting }) {
			return true
		}
		random, sound, safe := rand.New(rand.NewPCG(seed, 3)), space.Verdict() == analyze.Sound, len(space.Collisions()) == 0
		for i := 0; i < 10 && !t.Failed(); i++ {
			walk(space, random, func(goal int) {
				if sound && !space.Reaches(goal) {
					t.Errorf("a run covers %s, and the search does not", space.Engine().Goals()[goal].Label)
				}
			}, func(now model.Snapshot) {
				if sound && now.Status == model.StatusStuck {
					t.Errorf("a run of a sound model is stuck: %v", now.Waits)
				}
				for id, count := range now.Tokens {
					if safe && count > 1 {
						t.Errorf("%s holds %d tokens, and the search finds no collision", id, count)
					}
				}
			})
		}
		return true
	})
}
