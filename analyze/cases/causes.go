package cases

import (
	"fmt"
	"slices"

	"caselint/model"
	"caselint/runtime/cases"
)

// One cause gives one defect, however many runs and consequences it has.

type causeKey struct {
	kind    cases.ObstacleKind
	span    model.Span
	catcher int
}

func (d *Defect) key() causeKey {
	switch o := d.Obstacle; {
	case d.Formula != nil:
		return causeKey{span: d.Formula.Source.Span}
	case o.Interrupted():
		return causeKey{kind: o.Kind, catcher: o.Catcher} // one interrupter, whichever stage it hits
	case o.Kind.IsUncaughtExit():
		return causeKey{kind: cases.ExitNotTakenOver, span: o.Element.NameSpan}
	case o.Kind == cases.StageBypassed:
		return causeKey{kind: o.Kind, span: o.Element.NameSpan}
	default:
		return causeKey{kind: o.Kind, span: o.Span}
	}
}

// withoutConsequences keeps one of an exit and what stops the case after it, where both were found.
func withoutConsequences(defects []*Defect) []*Defect {
	dropped := map[*Defect]bool{}
	for _, exit := range defects {
		if exit.Obstacle == nil || exit.Obstacle.Behind == nil {
			continue
		}
		behind := (&Defect{Obstacle: exit.Obstacle.Behind}).key()
		for _, other := range defects {
			switch {
			case other.key() != behind:
			case other.Obstacle.Stage == exit.Obstacle.Catcher && len(exit.Witness.Assumes) <= len(other.Witness.Assumes) &&
				(!exit.Obstacle.Interrupted() || len(exit.Witness.Scenario.Events) <= len(other.Witness.Scenario.Events)):
				dropped[other] = true // the catcher's fault is best told as the exit that it fails to catch
			case len(other.Witness.Assumes) <= len(exit.Witness.Assumes):
				dropped[exit] = true
			}
		}
	}
	return slices.DeleteFunc(defects, func(d *Defect) bool { return dropped[d] })
}

// oneForEachCatcher keeps one of the exits that a stage takes over only to fail in the same way, and notes the others on it.
func oneForEachCatcher(defects []*Defect) []*Defect {
	failure := func(d *Defect) (key causeKey, ok bool) {
		if d.Obstacle == nil || d.Obstacle.Behind == nil {
			return key, false
		}
		key = (&Defect{Obstacle: d.Obstacle.Behind}).key()
		key.catcher = d.Obstacle.Catcher
		return key, true
	}
	doubt := func(d *Defect) int {
		if d.Obstacle.Interrupted() { // a rule of the stage's own is the better place to show it
			return 2*len(d.Witness.Assumes) + 1
		}
		return 2 * len(d.Witness.Assumes)
	}
	best := map[causeKey]*Defect{}
	for _, d := range defects {
		if key, ok := failure(d); ok && (best[key] == nil || doubt(d) < doubt(best[key])) {
			best[key] = d
		}
	}
	return slices.DeleteFunc(defects, func(d *Defect) bool {
		key, ok := failure(d)
		if !ok || best[key] == d {
			return false
		}
		if kept := best[key].Obstacle; kept.Stage != d.Obstacle.Stage {
			kept.Notes = append(kept.Notes, model.Note{Span: d.Obstacle.Span, Message: fmt.Sprintf("the same happens after stage %q", d.Obstacle.Element.Label())})
		}
		return true
	})
}
