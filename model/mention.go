package model

import (
	"strconv"
	"strings"
)

// longestMention is the number of characters of a name that a message shows.
const longestMention = 80

// Mention names an element in a message, after a noun for its kind: `user task "Approve order"`.
// The line breaks of a drawn label become spaces.
func Mention(noun string, e *Element) string {
	label := e.Label()
	if label == "" {
		return "unnamed " + noun
	}
	characters := 0
	for at := range label {
		if characters++; characters > longestMention {
			label = label[:at] + "…"
			break
		}
	}
	return noun + " " + strconv.Quote(strings.Join(strings.Fields(label), " "))
}

// Mention names the node in a message.
func (n *FlowNode) Mention() string {
	if n.TriggeredByEvent {
		return Mention("event subprocess", &n.Element)
	}
	return Mention(n.Kind.Noun(), &n.Element)
}

// Mention names the process or subprocess in a message.
func (s *Scope) Mention() string {
	switch {
	case s.Node != nil:
		return s.Node.Mention()
	case s.Name == "" && s.Pool != nil && s.Pool.Name != "":
		return Mention("process", &s.Pool.Element)
	default:
		return Mention("process", s.Element)
	}
}

// Mention names the flow in a message, by its ends if it has no name.
func (f *SequenceFlow) Mention() string {
	if f.Name != "" || f.Source == nil || f.Target == nil {
		return Mention("sequence flow", &f.Element)
	}
	return Mention(Mention("the flow from", &f.Source.Element)+" to", &f.Target.Element)
}
