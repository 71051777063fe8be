package plan

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"caselint/internal/view/diagram"
	"caselint/model"
)

func sentence(parts ...string) string { return strings.Join(parts, ", ") }

// formula is the text of an expression without the prefixes that Maestro puts before it and before each variable.
func formula(e *model.Expression) string {
	if e.Language != model.LanguageMaestro {
		return e.Text
	}
	text := strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(e.Text), "=js:"), "=")
	var short []byte
	var quote byte // of the string that is open
	for i := 0; i < len(text); i++ {
		if quote == 0 && strings.HasPrefix(text[i:], "vars.") && (i == 0 || strings.IndexByte(" \t\n(!&|=<>+-*/,?:[", text[i-1]) >= 0) {
			i += len("vars.") - 1
			continue
		}
		switch c := text[i]; {
		case quote == 0 && (c == '"' || c == '\'' || c == '`'):
			quote = c
		case c == quote && text[i-1] != '\\':
			quote = 0
		}
		short = append(short, text[i])
	}
	return strings.TrimSpace(string(short))
}

func guardWords(guard *model.Expression) []string {
	if guard == nil {
		return nil
	}
	return []string{"if " + formula(guard)}
}

// conditionWords says when a rule that ends a stage or starts a task fires. It is empty for the usual one.
func (d *drawing) conditionWords(c *model.Condition) []string {
	var words []string
	for _, group := range c.Groups {
		var own, guards []string
		for i := range group {
			own = append(own, d.whenWords(&group[i])...)
			guards = append(guards, guardWords(group[i].Guard)...)
		}
		if own = append(own, guards...); len(words) > 0 && len(own) > 0 {
			own[0] = "or " + own[0]
		}
		words = append(words, own...)
	}
	return words
}

// whenWords words a trigger, unless the line or the place of the rule already says it.
func (d *drawing) whenWords(rule *model.Rule) []string {
	switch rule.Trigger {
	case model.TasksCompleted:
		if rule.Sequential {
			return nil
		}
		return []string{"after " + d.names(rule)}
	case model.TasksExited:
		return []string{"when " + d.names(rule) + " exits"}
	case model.EventArrived:
		return []string{"on " + d.names(rule)}
	case model.FieldChanged:
		return []string{"when " + d.names(rule) + " changes"}
	case model.Requested:
		return []string{"on request"}
	case model.SLAAtRisk:
		return []string{"SLA at risk"}
	case model.SLABreached:
		return []string{"SLA breached"}
	case model.TriggerUnknown:
		return []string{"on " + rule.Spelled}
	default:
		return nil
	}
}

// outsideWords names a trigger that comes from no stage.
func (d *drawing) outsideWords(rule *model.Rule, stage int) string {
	switch {
	case stage == model.None:
		at := slices.IndexFunc(rule.Targets, func(target model.Ref) bool { return target.Index == model.None })
		return "Unknown: " + rule.Targets[at].Name
	case stage == model.TheCase:
		return "Case " + sentence(d.whenWords(rule)...)
	case rule.Trigger == model.EventArrived:
		return d.names(rule)
	case rule.Trigger == model.FieldChanged:
		return d.names(rule) + " changes"
	case rule.Trigger == model.Requested:
		return "On request"
	default:
		return cmp.Or(rule.Spelled, "Unknown rule")
	}
}

// mostNames is how many of a rule's targets are named.
const mostNames = 3

func (d *drawing) names(rule *model.Rule) string {
	var names []string
	for _, target := range rule.Targets[:min(len(rule.Targets), mostNames)] {
		switch {
		case target.Index >= 0 && namesTasks(rule):
			names = append(names, d.Tasks[target.Index].Label())
		case target.Index >= 0 && rule.Trigger == model.EventArrived:
			names = append(names, d.Events[target.Index].Label())
		default:
			names = append(names, target.Name)
		}
	}
	if more := len(rule.Targets) - mostNames; more > 0 {
		names = append(names, strconv.Itoa(more)+" more")
	}
	return cmp.Or(strings.Join(names, " and "), rule.Spelled)
}

func triggerGlyph(rule *model.Rule) diagram.Glyph {
	switch rule.Trigger {
	case model.EventArrived:
		return diagram.Envelope
	case model.FieldChanged:
		return diagram.Pencil
	case model.Requested:
		return diagram.Person
	case model.SLAAtRisk, model.SLABreached:
		return diagram.Clock
	default:
		return diagram.Alert
	}
}

func taskGlyph(task *model.Task) diagram.Glyph {
	if task.Timer != nil {
		return diagram.Clock
	}
	switch task.Type {
	case "":
		return diagram.Dot
	case "human", "action":
		return diagram.Person
	case "agent", "external-agent":
		return diagram.Spark
	case "rpa":
		return diagram.Robot
	case "child-case", "case-management":
		return diagram.Folder
	case "wait-for-connector":
		return diagram.Envelope
	case "wait-for-timer":
		return diagram.Clock
	case "script":
		return diagram.Scroll
	case "business-rule":
		return diagram.Table
	default:
		return diagram.Gear
	}
}
