package eventlog

import (
	"errors"
	"fmt"

	"caselint/model"
	"caselint/parse/text"
	"caselint/parse/tree"
)

var (
	expectationKeys = []string{"status", "stages", "tasks", "variables", "order"}
	statuses        = []string{"completed", "exited", "cancelled", "faulted", "open", "stuck", "awaiting-agent", "awaiting-person"}
	stageStates     = []string{"available", "active", "completed", "exited"}
	taskStates      = []string{"available", "running", "completed", "cancelled", "failed", "skipped"}
)

// File is a scenario file, as far as it could be read.
type File struct {
	Source *model.Source
	// Root is the whole file, for the places of its parts. It is nil if nothing could be read.
	Root     *model.Node
	Scenario model.Scenario
	// EventNodes holds the node of each of Scenario.Events.
	EventNodes []*model.Node
	// Problems lists every defect. An event that has one is left out of the scenario.
	Problems []model.Problem
}

// ParseScenario reads a scenario, or a bare list of events, in JSON or YAML.
func ParseScenario(path string, data []byte) *File {
	source, problem := text.Decode(path, data)
	file := &File{Source: source}
	if problem != nil {
		file.Problems = []model.Problem{*problem}
		return file
	}
	var d decoder
	file.Root, d.problems = tree.Parse(source)
	if file.Root != nil {
		d.scenario(file)
	}
	file.Problems = d.problems
	return file
}

// Err returns the file's problems, each with its place, or nil if it has none.
func (f *File) Err() error {
	var all []error
	for _, problem := range f.Problems {
		at := f.Source.Position(problem.Span.Start)
		all = append(all, fmt.Errorf("%s:%d:%d: %s", f.Source.Path, at.Line, at.Column, sentence(&problem)))
	}
	return errors.Join(all...)
}

func sentence(problem *model.Problem) string {
	if problem.Help == "" {
		return problem.Message
	}
	return problem.Message + "; " + problem.Help
}

func (d *decoder) scenario(file *File) {
	root, scenario := file.Root, &file.Scenario
	events := root.Get("events")
	switch {
	case root.Kind == model.ArrayNode:
		events = root
	case events == nil && len(d.problems) == 0:
		d.fail(model.Span{Start: root.Span.Start, End: root.Span.Start}, `write a list of events, or an object that has one under "events"`, "the file holds no events")
	case events != nil:
		d.is(events, model.ArrayNode, "a list")
	}
	for i := range root.Members() {
		switch member := &root.Children[i]; {
		case member.Kind == model.NullNode, member.Key == "events":
		case member.Key == "name":
			scenario.Name = d.text(member)
		case member.Key == "model":
			scenario.Model = d.text(member)
		case member.Key == "generated":
			scenario.Generated = member.Text
		case member.Key == "expect":
			scenario.Expect = d.expectation(member)
		default:
			d.misplaced(member)
		}
	}
	for i := range events.Items() {
		node, problems := &events.Children[i], len(d.problems)
		event := model.Event{Line: file.Source.Position(node.Span.Start).Line}
		if d.event(node, &event); len(d.problems) == problems {
			scenario.Events, file.EventNodes = append(scenario.Events, event), append(file.EventNodes, node)
		}
	}
}

// misplaced reports a foreign key of a scenario if its author seems to mean an expectation by it.
func (d *decoder) misplaced(member *model.Node) {
	switch member.Key {
	case "status", "stages", "tasks", "order":
		d.fail(member.KeySpan, `move it under "expect"`, "%q is no key of a scenario", member.Key)
	case "expectation", "expectations":
		d.fail(member.KeySpan, `did you mean "expect"?`, "the key %q is unknown", member.Key)
	default:
		d.misspelt(member, []string{"model", "events", "expect"})
	}
}

func (d *decoder) expectation(n *model.Node) *model.Expectation {
	d.is(n, model.ObjectNode, "an object")
	var expect *model.Expectation // stays nil if it insists on nothing
	for i := range n.Members() {
		if expect == nil {
			expect = &model.Expectation{}
		}
		if member := &n.Children[i]; member.Key == "covers" {
			expect.Covers = d.names(member)
		} else if !d.aspect(member, expect) {
			d.fail(member.KeySpan, suggest(member.Key, append(expectationKeys, "covers")), "an expectation has no key %q", member.Key)
		}
	}
	return expect
}

// aspect reads one member of an expectation, and reports whether it is one.
func (d *decoder) aspect(n *model.Node, expect *model.Expectation) bool {
	switch n.Key {
	case "status":
		expect.Status = model.Status(d.word(n, "status", statuses))
	case "stages":
		expect.Stages = d.states(n, "state of a stage", stageStates)
	case "tasks":
		expect.Tasks = d.states(n, "state of a task", taskStates)
	case "variables":
		expect.Variables = d.values(n)
	case "order":
		expect.Order = d.names(n)
	default:
		return false
	}
	return true
}

func (d *decoder) states(n *model.Node, what string, known []string) map[string]model.ElementState {
	d.is(n, model.ObjectNode, "an object that maps names to states")
	states := map[string]model.ElementState{}
	for i := range n.Members() {
		states[n.Children[i].Key] = model.ElementState(d.word(&n.Children[i], what, known))
	}
	return states
}
