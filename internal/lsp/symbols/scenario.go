package symbols

import (
	"caselint/model"
	"caselint/parse/tree"
)

// inScenario says what the values under a key of a scenario name, or for a mapping its keys.
func inScenario(key string) Kind {
	switch key {
	case "task", "tasks", "run", "cancel":
		return Task
	case "stage", "stages", "enter", "complete", "exit", "process":
		return Stage
	case "element", "order":
		return Node
	case "flows":
		return Flow
	case "name":
		return Event | Message
	case "error":
		return Error
	case "data", "variables":
		return Field
	}
	return 0
}

// InScenario lists the places in a scenario file that name symbols of the model.
func (x *Index) InScenario(source *model.Source, root *model.Node) []Mention {
	var mentions []Mention
	add := func(span model.Span, name string, kinds Kind) {
		if s := x.named(name, kinds); s != nil {
			mentions = append(mentions, Mention{span, s})
		}
	}
	walk(root, func(node *model.Node) {
		kinds := inScenario(node.Key)
		if kinds == 0 || node == root.Get("name") {
			return
		}
		add(tree.Content(source, node), node.Text, kinds)
		for i := range node.Children {
			if child := &node.Children[i]; node.Is(model.ObjectNode) {
				add(child.KeySpan, child.Key, kinds)
			} else {
				add(tree.Content(source, child), child.Text, kinds)
			}
		}
	})
	return mentions
}
