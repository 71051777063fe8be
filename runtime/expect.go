package runtime

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caselint/model"
)

// Aspect is a key of an expectation.
type Aspect string

// The aspects of a run that an expectation can insist on.
const (
	AspectStatus    Aspect = "status"
	AspectStages    Aspect = "stages"
	AspectTasks     Aspect = "tasks"
	AspectVariables Aspect = "variables"
	AspectOrder     Aspect = "order"
	AspectCovers    Aspect = "covers"
)

// Mismatch is one expectation that does not hold.
type Mismatch struct {
	Line    int    `json:"line,omitzero"` // of the expect event; 0 for a scenario's final expectation
	Aspect  Aspect `json:"aspect"`
	Name    string `json:"name,omitempty"`    // of the stage, task or variable, as the expectation has it
	Element string `json:"element,omitempty"` // its id; "" if there is none of that name
	Want    any    `json:"want"`
	Got     any    `json:"got"`
	Message string `json:"message"`
}

func (m *Mismatch) Error() string { return m.Message }

func check(engine Engine, want *model.Expectation, got *model.Snapshot, ends []named) []Mismatch {
	var failed []Mismatch
	if want.Status != "" && want.Status != got.Status {
		failed = append(failed, Mismatch{
			Aspect: AspectStatus, Want: want.Status, Got: got.Status,
			Message: fmt.Sprintf("the status is %s, expected %s", got.Status, want.Status),
		})
	}
	failed = append(failed, checkStates(engine, AspectStages, "stage", want.Stages, got.Stages)...)
	failed = append(failed, checkStates(engine, AspectTasks, "task", want.Tasks, got.Tasks)...)
	failed = append(failed, checkVariables(engine, want.Variables, got.Variables)...)
	return append(failed, checkOrder(want.Order, ends)...)
}

func checkStates(engine Engine, aspect Aspect, noun string, want, got map[string]model.ElementState) []Mismatch {
	var failed []Mismatch
	for _, name := range slices.Sorted(maps.Keys(want)) {
		m := Mismatch{Aspect: aspect, Name: name, Want: want[name]}
		switch ids := Resolve(engine, name, got); {
		case len(ids) == 0:
			m.Message = fmt.Sprintf("the model has no %s %q", noun, name) + nearest(engine, name, got)
		case len(ids) > 1:
			m.Message = fmt.Sprintf("%d %ss are named %q; name one by its id, such as %q", len(ids), noun, name, ids[0])
		case got[ids[0]] != want[name]:
			m.Element, m.Got = ids[0], got[ids[0]]
			m.Message = fmt.Sprintf("%s %q is %s, expected %s", noun, Label(engine, ids[0]), m.Got, m.Want)
		default:
			continue
		}
		failed = append(failed, m)
	}
	return failed
}

func nearest(engine Engine, name string, known map[string]model.ElementState) string {
	var labels []string
	for _, id := range slices.Sorted(maps.Keys(known)) {
		labels = append(labels, Label(engine, id))
	}
	if label := model.Nearest(name, labels); label != "" {
		return fmt.Sprintf("; did you mean %q?", label)
	}
	return ""
}

func checkVariables(engine Engine, want, got map[string]any) []Mismatch {
	var failed []Mismatch
	for _, name := range slices.Sorted(maps.Keys(want)) {
		id := name
		if ids := Resolve(engine, name, got); len(ids) == 1 {
			id = ids[0]
		}
		// Equal text is equal value, and lets a Go caller write 3 for 3.0.
		if wanted, actual := model.FormatValue(want[name]), model.FormatValue(got[id]); wanted != actual {
			failed = append(failed, Mismatch{
				Aspect: AspectVariables, Name: name, Element: id, Want: want[name], Got: got[id],
				Message: fmt.Sprintf("variable %s is %s, expected %s", name, actual, wanted),
			})
		}
	}
	return failed
}

func checkOrder(order []string, ends []named) []Mismatch {
	rest := ends
	for i, name := range order {
		isNamed := func(e named) bool { return e.id == name || e.name == name }
		if at := slices.IndexFunc(rest, isNamed); at >= 0 {
			rest = rest[at+1:]
			continue
		}
		m := Mismatch{Aspect: AspectOrder, Want: order, Message: fmt.Sprintf("%q never ended, though the order lists it", name)}
		if at := slices.IndexFunc(ends, isNamed); at >= 0 {
			m.Element = ends[at].id
			m.Message = fmt.Sprintf("%q ended, but not after %q as the order expects", name, order[i-1])
		}
		ended := make([]string, len(ends))
		for j, e := range ends {
			ended[j] = e.id
		}
		m.Got = ended
		return []Mismatch{m}
	}
	return nil
}

// checkCovers looks for goals by their labels. A rule that has a name also answers to that alone.
func checkCovers(goals []model.Goal, want []string, covered map[int]bool) []Mismatch {
	var failed []Mismatch
	for _, name := range want {
		known, hit, asRule := false, false, fmt.Sprintf("rule %q", name)
		for i := 0; i < len(goals) && !hit; i++ {
			if goals[i].Label == name || goals[i].Kind == model.GoalRule && strings.Contains(goals[i].Label, asRule) {
				known, hit = true, covered[i]
			}
		}
		m := Mismatch{Aspect: AspectCovers, Name: name, Want: true, Got: false, Message: "the run does not cover " + name}
		if !known {
			m.Message = "the model has no " + name
		}
		if !hit {
			failed = append(failed, m)
		}
	}
	return failed
}

// Resolve returns, in order, the keys of a part of a snapshot that an id or display name stands for.
func Resolve[V any](engine Engine, name string, part map[string]V) []string {
	if _, ok := part[name]; ok {
		return []string{name}
	}
	var ids []string
	for id := range part {
		if Label(engine, id) == name {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Label returns how people are told of the element with that id.
func Label(engine Engine, id string) string {
	if element, ok := engine.Lookup(id); ok && element.ID == id {
		return element.Label()
	}
	return id
}
