package plan

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"html"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caselint/model"
	"caselint/parse/caseplan"
	"caselint/parse/tree"
	"caselint/rules"
)

const (
	recompile = "compile the plan again, by saving it in the designer or packing it, and commit both files"

	compiledExample = stageOpen + stageBody + stageClose
	compiledOpen    = `<bpmn:definitions xmlns:bpmn="http://www.omg.org/spec/BPMN/20100524/MODEL" xmlns:uipath="http://uipath.org/schema/bpmn">
 <bpmn:process id="case"><bpmn:startEvent id="start"/><bpmn:task id="CaseRulesEvaluatorNode"><bpmn:extensionElements>
  <uipath:input name="caseManagerInput">{"caseDeterministicRules": {
   "case": {"completionConditions": [{"completionConditionType": "StagesCompleted", "parameters": {"stageNames": ["Review"]}}]},
   "stages": [{"name": "Review", "tasks": [{"name": "Decide"}],
    "completionConditions": [{"completionConditionType": "TasksCompleted", "parameters": {"taskNames": ["`
	compiledClose = `"]}}]}]}}</uipath:input>
 </bpmn:extensionElements></bpmn:task></bpmn:process>
</bpmn:definitions>
`
)

// compiledFile is the BPMN that Maestro generates from a plan. It is large, so it is searched and not parsed.
type compiledFile struct {
	name string
	data []byte
	err  error
}

func compiledOf(p *rules.Pass) compiledFile {
	return rules.Shared(p, func(p *rules.Pass) compiledFile {
		file := compiledFile{name: filepath.Base(p.Source.Path) + ".bpmn", err: errors.ErrUnsupported}
		if p.ReadSibling != nil {
			file.data, file.err = p.ReadSibling(file.name)
		}
		return file
	})
}

// engineRules returns the plan as the engine sees it, or nil if the file does not hold it in a form that we know.
func (f compiledFile) engineRules() *model.Node {
	_, rest, _ := bytes.Cut(f.data, []byte(`caseManagerInput"`))
	_, rest, _ = bytes.Cut(rest, []byte(">"))
	var input string
	if literal, ok := bytes.CutPrefix(bytes.TrimSpace(rest), []byte("<![CDATA[")); ok {
		literal, _, _ = bytes.Cut(literal, []byte("]]>"))
		input = string(literal)
	} else {
		escaped, _, _ := bytes.Cut(rest, []byte("<"))
		input = html.UnescapeString(string(escaped))
	}
	root, problems := tree.JSON(&model.Source{Text: input})
	if len(problems) > 0 {
		return nil
	}
	return root.Get("caseDeterministicRules")
}

// facts is what a list of conditions waits for and tests, in words that are the same for a plan and its compiled form.
type facts map[string]bool

func (f facts) addNames(leaf string, names ...string) {
	wording := map[string]string{"StagesCompleted": "the completion of stage %q", "StagesExited": "the exit of stage %q", "TasksCompleted": "the completion of task %q"}[leaf]
	for i := 0; wording != "" && i < len(names); i++ {
		f[fmt.Sprintf(wording, names[i])] = true
	}
}

func (f facts) addGuard(text string) {
	f["the guard "+strconv.Quote(strings.TrimSpace(strings.TrimPrefix(strings.TrimPrefix(text, jsPrefix), "=")))] = true
}

// plannedFacts gathers the facts of the conditions that keep says to. With guardsOnly it leaves out what they wait for.
func plannedFacts(plan *model.Plan, list []model.Condition, keep func(model.Condition) bool, guardsOnly bool) facts {
	f := facts{}
	for _, c := range list {
		if keep != nil && !keep(c) {
			continue
		}
		for rule := range c.Rules {
			if rule.Guard != nil {
				f.addGuard(rule.Guard.Text)
			}
			for target := range resolved(rule) {
				switch {
				case guardsOnly || rule.Misplaced:
				case rule.Trigger == model.StagesCompleted, rule.Trigger == model.RequiredStagesCompleted:
					f.addNames("StagesCompleted", plan.Stages[target.Index].Name)
				case rule.Trigger == model.StagesExited:
					f.addNames("StagesExited", plan.Stages[target.Index].Name)
				case rule.Trigger == model.TasksCompleted, rule.Trigger == model.RequiredTasksCompleted:
					f.addNames("TasksCompleted", plan.Tasks[target.Index].Name)
				}
			}
		}
	}
	return f
}

// compiledFacts gathers the facts of compiled conditions, without those that the compiler adds for returns and run-once tasks.
func compiledFacts(list *model.Node, guardsOnly bool) facts {
	all := facts{}
	for _, condition := range caseplan.Objects(list) {
		if own := (facts{}); own.addCompiled(condition, guardsOnly) {
			maps.Copy(all, own)
		}
	}
	return all
}

// addCompiled returns false if the whole condition is the compiler's.
func (f facts) addCompiled(condition *model.Node, guardsOnly bool) bool {
	parameters := condition.Get("parameters")
	switch guard := parameters.Get("expression").Str(); {
	case strings.Contains(guard, "LastPrimaryStageExited"):
		return false
	case guard != "" && !strings.Contains(guard, "vars.caseState"):
		f.addGuard(guard)
	case !guardsOnly:
		leaf := cmp.Or(condition.Get("entryConditionType"), condition.Get("exitConditionType"), condition.Get("completionConditionType"))
		for _, name := range cmp.Or(parameters.Get("stageNames"), parameters.Get("taskNames")).Items() {
			f.addNames(leaf.Str(), name.Text)
		}
	}
	return !slices.ContainsFunc(caseplan.Objects(condition.Get("conditions")), func(part *model.Node) bool { return !f.addCompiled(part, guardsOnly) })
}
