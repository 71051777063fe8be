package yamlplan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/parse/internal/lower"
)

// site is where a rule stands.
type site struct {
	slot  model.Slot
	owner *model.Element
	stage int
}

// part makes the element of a rule or an SLA, whose name is optional and need not be unique.
func (r *reader) part(node *model.Node, madeUp string) model.Element {
	e := model.Element{Name: r.text(node.Get("name")), Description: r.text(node.Get("description")), Span: node.Span, NameSpan: firstKey(node)}
	e.ID = r.ids.Claim(cmp.Or(e.Name, madeUp))
	if e.Name != "" {
		e.NameSpan = r.content(node.Get("name"))
	}
	return e
}

// conditionsOf reads the rules under some keys of a mapping, in file order.
func (r *reader) conditionsOf(holder *model.Node, at site, keys ...string) []model.Condition {
	var conditions []model.Condition
	members := holder.Members()
	for i := range members {
		key := members[i].Key
		if !slices.Contains(keys, key) {
			continue
		}
		for j, node := range oneOrMore(&members[i]) {
			c := model.Condition{Element: r.part(node, lower.PartID(at.owner.ID, key, j)), Raw: node, Completes: key == "complete", Reentry: key == "reentry"}
			switch {
			case at.slot == model.SlotStageEnd:
				c.Action = model.ActionAdvance
			case at.slot == model.SlotCase && c.Completes:
				c.Action = model.ActionCompleteCase
			case at.slot == model.SlotCase:
				c.Action = model.ActionExitCase
			}
			if node.Kind == model.StringNode {
				r.readSentence(&c, at)
			} else if r.mapping(node, "a rule", "name", "description", "when", "if", "action", "interrupt") {
				r.readRule(&c, at)
			}
			conditions = append(conditions, c)
		}
	}
	return conditions
}

func (r *reader) readRule(c *model.Condition, at site) {
	node := c.Raw
	if action := node.Get("action"); r.text(action) != "" {
		r.readAction(c, action.Text, r.content(action), at)
	}
	if interrupt := node.Get("interrupt"); interrupt != nil && at.slot != model.SlotStageEntry {
		r.failAt(interrupt.KeySpan, "only a stage's entry rule can interrupt", "move it to the entry rule of the stage that takes over")
	} else {
		c.Interrupts = r.flag(interrupt, false)
	}
	var rules []model.Rule
	switch when := node.Get("when"); {
	case absent(when):
		if !r.isExcused(node, "when") {
			r.failAt(c.NameSpan, "this rule has no when, and nothing polls its if", "name the event on which it is checked, as when")
		}
	case when.Kind == model.ArrayNode:
		r.wrongKind(when, "when", "one event", "write a rule for each event; any of them then fires")
	case when.Kind == model.ObjectNode:
		rules = r.targetedTrigger(when)
	default:
		rules = r.namedTrigger(when, phrase{text: when.Text}, at)
	}
	r.setRules(c, rules, r.condition(node.Get("if")))
}

// setRules makes each of the rules a group of its own.
func (r *reader) setRules(c *model.Condition, rules []model.Rule, guard *model.Expression) {
	for i := range rules {
		rule := &rules[i]
		rule.ID, rule.Raw, rule.Guard, rule.SLA, rule.Escalation = c.ID, c.Raw, guard, model.None, model.None
		if i > 0 {
			rule.ID = r.ids.Claim(c.ID)
		}
		r.targets += lower.Targets(len(rule.Targets))
		c.Groups = append(c.Groups, rules[i:i+1:i+1])
	}
	if c.Name == "" && len(rules) > 0 {
		c.NameSpan = rules[0].Span
	}
}

func (r *reader) readAction(c *model.Condition, text string, span model.Span, at site) {
	known := []string{
		string(model.ActionAdvance), string(model.ActionWaitForSelection), string(model.ActionReturnToOrigin),
		string(model.ActionCompleteCase), string(model.ActionExitCase),
	}
	// The manual's wordings differ from the five names only by these words.
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(text)), func(word string) bool { return word == "the" || word == "manual" })
	action := strings.Join(words, "-")
	switch {
	case !slices.Contains(known, action):
		r.misspelt(text, span, fmt.Sprintf("there is no action %q", text), known)
	case at.slot == model.SlotStageEnd:
		c.Action = model.Action(action)
	case model.Action(action) != c.Action:
		r.failAt(span, "only a stage's complete and exit rules have an action", "remove it")
	}
}
