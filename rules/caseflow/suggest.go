package caseflow

import (
	"fmt"
	"strings"

	"caselint/model"
	"caselint/rules"
	"caselint/runtime/cases"
)

// suggestCaseExit offers the case exit rule that a stuck path lacks. The linter shows it only if it removes the finding.
func (f *facts) suggestCaseExit(p *rules.Pass, d *rules.Diagnostic, o *cases.Obstacle) {
	if o.Kind == cases.ExitCatcherOpen && o.Behind != nil {
		o = o.Behind
	}
	endsRun := o.Kind == cases.ExitNotTakenOver || o.Kind == cases.DeadEnd || o.Kind == cases.EndedOtherWay
	if !endsRun || o.Condition == nil || o.Condition.Slot != model.SlotStageEnd {
		return
	}
	end := "exits"
	if o.Condition.Completes {
		end = "completes"
	}
	edit := yamlCaseExit
	if p.Format == model.FormatMaestroPlan {
		edit = maestroCaseExit
	}
	if e, ok := edit(p, o.Element, o.Condition.Completes); ok {
		if strings.Contains(p.Source.Text, "\r\n") {
			e.NewText = strings.ReplaceAll(e.NewText, "\n", "\r\n")
		}
		d.Suggest(fmt.Sprintf("Exit the case when stage %q %s", o.Element.Label(), end), e)
	}
}

func insert(at int32, text string) model.Edit {
	return model.Edit{Span: model.Span{Start: at, End: at}, NewText: text}
}

// before returns the text between the start of an offset's line and the offset.
func before(source *model.Source, offset int32) string {
	return source.Text[source.Line(source.Position(offset).Line).Start:offset]
}

func yamlCaseExit(p *rules.Pass, stage *model.Element, completed bool) (model.Edit, bool) {
	trigger := "stageExited"
	if completed {
		trigger = "stageCompleted"
	}
	rule := fmt.Sprintf("{name: %s, when: {%s: %s}}", model.FormatValue(stage.Label()+" ends the case"), trigger, model.FormatValue(stage.ID))
	exits, stages := p.Plan.Raw.Get("exit"), p.Plan.Raw.Get("stages")
	switch items := exits.Items(); {
	case exits == nil:
		indent := before(p.Source, stages.KeySpan.Start)
		return insert(stages.KeySpan.Start, "exit:\n"+indent+"  - "+rule+"\n\n"+indent), strings.TrimSpace(indent) == ""
	case len(items) == 0:
		return model.Edit{}, false
	case p.Source.Text[exits.Span.Start] == '[':
		return insert(items[0].Span.Start, rule+", "), true
	default:
		return insert(items[0].Span.Start, rule+"\n"+before(p.Source, items[0].Span.Start)), true
	}
}

func maestroCaseExit(p *rules.Pass, stage *model.Element, completed bool) (model.Edit, bool) {
	conditions := p.Plan.CaseRules
	if len(conditions) == 0 || conditions[len(conditions)-1].Raw == nil {
		return model.Edit{}, false
	}
	trigger, target := "selected-stage-exited", `"selectedStageId": `+model.FormatValue(stage.ID)
	if completed {
		trigger = "selected-stage-completed"
	}
	if strings.Contains(p.Source.Text, `"selectedStageIds"`) || p.Plan.Raw.Get("version").Str() >= "30" && p.Plan.Raw.Get("root") == nil {
		target = `"selectedStageIds": [` + model.FormatValue(stage.ID) + "]"
	}
	last, separator := conditions[len(conditions)-1].Raw, " "
	if indent := before(p.Source, last.Span.Start); strings.TrimSpace(indent) == "" {
		separator = "\n" + indent
	}
	return insert(last.Span.End, fmt.Sprintf(`,%s{"id": %s, "displayName": %s, "marksCaseComplete": false, "rules": [[{"id": %s, "rule": %q, %s}]]}`, separator,
		model.FormatValue("Condition_"+stage.ID), model.FormatValue(strings.TrimSpace(stage.Label())+" ends the case"), model.FormatValue("Rule_"+stage.ID), trigger, target)), true
}
