package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/parse/text"
	"caselint/parse/tree"
	"caselint/runtime"
)

// maxUpdateRounds bounds how often a file is edited and played again. Edits that overlap take a round each.
const maxUpdateRounds = 32

// Update returns the bytes of a scenario file with the present outcome as its expectation, or nil if it has that already.
// It changes only the values that are wrong, removes only names that the model no longer has, and
// adds an expectation only if there is none. A scenario whose events do not apply cannot be updated.
func (m *Model) Update(file *eventlog.File) ([]byte, error) {
	if len(byInstance(&file.Scenario)) > 1 {
		return nil, errors.New("its events name several instances")
	}
	var data []byte
	for range maxUpdateRounds {
		result := runtime.Play(m.Engine, &file.Scenario)
		if len(result.Rejected) > 0 || result.Undecided != nil {
			return nil, errors.New("not all its events apply")
		}
		edits, err := m.corrections(file, result)
		if len(edits) == 0 {
			return data, err
		}
		if data, err = text.Encode(file.Source, applyEdits(file.Source.Text, edits)); err != nil {
			return nil, err
		}
		if file = eventlog.ParseScenario(file.Source.Path, data); file.Err() != nil {
			break
		}
	}
	return nil, errors.New("its expectation is written in a way that only a person can edit")
}

func (m *Model) corrections(file *eventlog.File, result *runtime.Result) ([]model.Edit, error) {
	if !result.Expected {
		edit, err := file.SetExpectation(m.Outcome(result))
		if err != nil {
			return nil, err
		}
		return []model.Edit{edit}, nil
	}
	var edits []model.Edit
	final := result.Failed
	for i, step := range result.Steps {
		for j := range step.Failed {
			edits = append(edits, m.correction(file.Source, file.EventNodes[i], &step.Failed[j]))
		}
		final = final[len(step.Failed):]
	}
	for i := range final {
		edits = append(edits, m.correction(file.Source, file.Root.Get("expect"), &final[i]))
	}
	return edits, nil
}

func (m *Model) correction(source *model.Source, expectation *model.Node, mismatch *runtime.Mismatch) model.Edit {
	node, value := expectation.Get(string(mismatch.Aspect)), mismatch.Got
	switch mismatch.Aspect {
	case runtime.AspectStatus:
	case runtime.AspectOrder:
		value = m.actualOrder(mismatch.Want.([]string), mismatch.Got.([]string))
	case runtime.AspectCovers:
		names, _ := node.Value().([]any)
		value = slices.DeleteFunc(names, func(name any) bool { return name == mismatch.Name })
	default:
		if mismatch.Element == "" {
			return removal(node, mismatch.Name)
		}
		node = node.Get(mismatch.Name)
	}
	if slices.Contains([]runtime.Aspect{runtime.AspectStatus, runtime.AspectStages, runtime.AspectTasks}, mismatch.Aspect) {
		return model.Edit{Span: tree.Content(source, node), NewText: fmt.Sprint(value)} // in the quotes that it had
	}
	if node.Kind >= model.ArrayNode || node.Span.Start == node.Span.End {
		// A YAML block starts on a later line, and an empty value right after its colon.
		return model.Edit{Span: model.Span{Start: node.KeySpan.End, End: node.Span.End}, NewText: ": " + model.FormatValue(value)}
	}
	return model.Edit{Span: node.Span, NewText: model.FormatValue(value)}
}

// actualOrder returns the elements that an order lists, as often and in the order that they did end.
func (m *Model) actualOrder(listed, ended []string) []string {
	order := []string{}
	for _, id := range ended {
		if at := slices.IndexFunc(listed, func(name string) bool { return name == id || name == runtime.Label(m.Engine, id) }); at >= 0 {
			order = append(order, listed[at])
		}
	}
	return order
}

// removal takes a member out of an object, with the comma or line break that parts it from a neighbour.
func removal(object *model.Node, key string) model.Edit {
	members := object.Children
	switch at := slices.IndexFunc(members, func(n model.Node) bool { return n.Key == key }); {
	case len(members) == 1:
		return model.Edit{Span: model.Span{Start: object.KeySpan.End, End: object.Span.End}, NewText: ": {}"}
	case at+1 < len(members):
		return model.Edit{Span: model.Span{Start: members[at].KeySpan.Start, End: members[at+1].KeySpan.Start}}
	default:
		return model.Edit{Span: model.Span{Start: members[at-1].Span.End, End: members[at].Span.End}}
	}
}

// applyEdits leaves out an edit that overlaps an earlier one.
func applyEdits(old string, edits []model.Edit) string {
	slices.SortStableFunc(edits, func(a, b model.Edit) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	var out strings.Builder
	done := int32(0)
	for _, edit := range edits {
		if edit.Span.Start >= done && edit.Span.End >= edit.Span.Start {
			out.WriteString(old[done:edit.Span.Start] + edit.NewText)
			done = edit.Span.End
		}
	}
	return out.String() + old[done:]
}
