package eventlog

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
)

// eventType lists the keys that a type of event has beside type, at and case. Any other key is ignored.
type eventType struct {
	name  model.EventType
	keys  []string
	needs []string // one of these must be given
}

var eventTypes = []eventType{
	{model.EventComplete, []string{"task", "data", "result", "item"}, []string{"task"}},
	{model.EventStart, []string{"data", "process", "element", "hold"}, nil},
	{model.EventFail, []string{"task", "error", "data", "item"}, []string{"task"}},
	{model.EventNamed, []string{"name", "data", "result"}, []string{"name"}},
	{model.EventMessage, []string{"name", "data", "key"}, []string{"name"}},
	{model.EventSignal, []string{"name", "data", "key"}, []string{"name"}},
	{model.EventSet, []string{"data"}, []string{"data"}},
	{model.EventSelect, []string{"stage"}, []string{"stage"}},
	{model.EventRequest, []string{"task", "stage"}, nil},
	{model.EventAdvance, []string{"by"}, []string{"by", "at"}},
	{model.EventTrigger, []string{"element", "data"}, []string{"element"}},
	{model.EventChoose, []string{"element", "flows"}, []string{"element"}},
	{model.EventAssume, []string{"expression", "value"}, []string{"expression"}},
	{model.EventDecide, []string{"enter", "complete", "exit", "run", "cancel", "close", "escalate"}, nil},
	{model.EventRetry, []string{"task"}, []string{"task"}},
	{model.EventPause, nil, nil},
	{model.EventResume, nil, nil},
	{model.EventCancel, []string{"task"}, nil},
	{model.EventExpect, expectationKeys, expectationKeys},
}

// decoder turns nodes into events and expectations, and collects what is wrong with them.
type decoder struct{ problems []model.Problem }

func (d *decoder) fail(span model.Span, help, format string, args ...any) {
	d.problems = append(d.problems, model.Problem{Kind: model.ProblemSyntax, Span: span, Message: fmt.Sprintf(format, args...), Help: help})
}

// is reports whether a member is of a kind, and reports the problem if it is not.
func (d *decoder) is(n *model.Node, kind model.NodeKind, wanted string) bool {
	if n.Kind != kind {
		d.fail(n.Span, "", "%q must be %s, not %s", n.Key, wanted, kindOf(n))
	}
	return n.Kind == kind
}

func kindOf(n *model.Node) string {
	return [...]string{"null", "a boolean", "a number", "a string", "a list", "an object"}[n.Kind]
}

func (d *decoder) event(n *model.Node, event *model.Event) {
	t := d.eventType(n)
	if t == nil {
		return
	}
	event.Type = t.name
	switch t.name {
	case model.EventDecide:
		event.Decision = &model.Decision{}
	case model.EventExpect:
		event.Expectation = &model.Expectation{}
	case model.EventAssume:
		if n.Get("value") == nil {
			d.fail(n.Span, `add "value": true, or whatever the expression gives`, `an assume event needs "value"`)
		}
	default:
	}
	complete := t.needs == nil
	for i := range n.Children {
		switch member := &n.Children[i]; {
		case member.Kind == model.NullNode, member.Key == "type":
		case member.Key == "case" || member.Key == "at" || slices.Contains(t.keys, member.Key):
			complete = complete || slices.Contains(t.needs, member.Key)
			d.member(member, event)
		case t.name == model.EventExpect && member.Key == "covers":
			d.fail(member.KeySpan, `move it to the scenario's own "expect"`, `an expect event cannot have "covers"`)
		case t.name == model.EventExpect:
			d.misspelt(member, expectationKeys)
		}
	}
	if !complete {
		d.fail(n.Span, "", `an event of type %s needs "%s"`, t.name, strings.Join(t.needs, `" or "`))
	}
}

func (d *decoder) eventType(n *model.Node) *eventType {
	if n.Kind != model.ObjectNode {
		d.fail(n.Span, `write it as {"type": "complete", "task": "…"}`, "an event must be an object, not %s", kindOf(n))
		return nil
	}
	member := n.Get("type")
	if member == nil {
		d.fail(n.Span, `add one, such as "type": "complete"`, `the event has no "type"`)
		return nil
	}
	if !d.is(member, model.StringNode, "a string") {
		return nil
	}
	for i := range eventTypes {
		if string(eventTypes[i].name) == member.Text {
			return &eventTypes[i]
		}
	}
	names := make([]string, len(eventTypes))
	for i, t := range eventTypes {
		names[i] = string(t.name)
	}
	d.fail(member.Span, suggest(member.Text, names), "%.40q is no type of event", member.Text)
	return nil
}

// suggest names the nearest of the known words, or else all of them.
func suggest(word string, known []string) string {
	if nearest := model.Nearest(word, known); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return "use one of " + strings.Join(known, ", ")
}

// misspelt reports a foreign key if it resembles a known one: ignoring it would let a test pass unchecked.
func (d *decoder) misspelt(member *model.Node, known []string) {
	if model.Nearest(member.Key, known) != "" {
		d.fail(member.KeySpan, suggest(member.Key, known), "the key %q is unknown", member.Key)
	}
}

func (d *decoder) member(n *model.Node, event *model.Event) {
	if field := textField(event, n.Key); field != nil {
		*field = d.text(n)
	}
	switch n.Key {
	case "at":
		event.At = d.instant(n)
	case "data":
		event.Data = d.values(n)
	case "result":
		event.Result = n.Value()
	case "value":
		event.Value = n.Value()
	case "hold":
		event.Hold = d.flag(n)
	case "flows":
		event.Flows = d.names(n)
	case "item":
		if n.Kind != model.NumberNode || n.Number != math.Trunc(n.Number) || n.Number < 0 || n.Number > math.MaxInt32 {
			d.fail(n.Span, "", `"item" must be a whole number, counted from 0`)
		}
		event.Item = new(int(n.Number))
	case "by":
		if _, err := iso8601.ParseDuration(d.text(n)); err != nil {
			d.fail(n.Span, "", `in "by", %v`, err)
		}
		event.By = n.Text
	default:
		if event.Decision != nil {
			d.decision(n, event.Decision)
		} else if event.Expectation != nil {
			d.aspect(n, event.Expectation)
		}
	}
}

func textField(event *model.Event, key string) *string {
	switch key {
	case "case":
		return &event.Case
	case "task":
		return &event.Task
	case "stage":
		return &event.Stage
	case "element":
		return &event.Element
	case "process":
		return &event.Process
	case "name":
		return &event.Name
	case "error":
		return &event.Error
	case "key":
		return &event.Key
	case "expression":
		return &event.Expression
	default:
		return nil
	}
}

func (d *decoder) decision(n *model.Node, decision *model.Decision) {
	switch n.Key {
	case "enter":
		decision.Enter = d.names(n)
	case "complete":
		decision.Complete = d.names(n)
	case "exit":
		decision.Exit = d.names(n)
	case "run":
		decision.Run = d.names(n)
	case "cancel":
		decision.Cancel = d.names(n)
	case "close":
		if n.True() {
			decision.Close = model.StatusCompleted
		} else if n.Kind != model.BoolNode {
			decision.Close = model.Status(d.word(n, "way to close a case", []string{"completed", "exited"}))
		}
	case "escalate":
		decision.Escalate = d.flag(n)
	}
}

// text reads a name or an id, which may be written as a number.
func (d *decoder) text(n *model.Node) string {
	if n.Kind != model.NumberNode {
		d.is(n, model.StringNode, "a string")
	}
	return n.Text
}

func (d *decoder) word(n *model.Node, what string, known []string) string {
	if d.is(n, model.StringNode, "a string") && !slices.Contains(known, n.Text) {
		d.fail(n.Span, suggest(n.Text, known), "%.40q is no %s", n.Text, what)
	}
	return n.Text
}

func (d *decoder) flag(n *model.Node) bool {
	return d.is(n, model.BoolNode, "true or false") && n.True()
}

func (d *decoder) values(n *model.Node) map[string]any {
	d.is(n, model.ObjectNode, "an object that maps variables to values")
	values, _ := n.Value().(map[string]any)
	return values
}

// names reads a list of names, or one name alone.
func (d *decoder) names(n *model.Node) []string {
	if n.Kind == model.StringNode {
		return []string{n.Text}
	}
	d.is(n, model.ArrayNode, "a list of names")
	var names []string
	for _, item := range n.Items() {
		if item.Kind != model.StringNode && item.Kind != model.NumberNode {
			d.fail(item.Span, "", "%q must hold names, not %s", n.Key, kindOf(&item))
		}
		names = append(names, item.Text)
	}
	return names
}

func (d *decoder) instant(n *model.Node) time.Time {
	at, err := time.Parse(time.RFC3339, n.Text)
	// RFC 3339 also allows a space for the T, and lower case; and loggers often write an offset with no colon.
	for _, layout := range [...]string{time.RFC3339, "2006-01-02T15:04:05Z0700"} {
		if err != nil {
			at, err = time.Parse(layout, strings.ToUpper(strings.Replace(n.Text, " ", "T", 1)))
		}
	}
	if d.is(n, model.StringNode, "a string such as 2030-01-31T09:00:00Z") && err != nil {
		d.fail(n.Span, "write it with its offset, such as 2030-01-31T09:00:00Z", `"at" is no RFC 3339 time: %.40q`, n.Text)
	}
	return at.UTC()
}
