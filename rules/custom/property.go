package custom

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caselint/analyze"
	"caselint/expr"
	"caselint/model"
	"caselint/rules"
)

// Claim is what a [Property] says of its condition.
type Claim string

// The claims.
const (
	Never     Claim = "never"     // it holds in no state of any run
	Always    Claim = "always"    // it holds in every state of every run
	Reachable Claim = "reachable" // it holds in some state of some run
)

// Property is a claim about all runs of a model. Its condition reads variables by name,
// and `status`, `stages["Name"]` and `tasks["Name"]`.
type Property struct {
	Name      string
	Severity  rules.Severity
	Claim     Claim
	Condition *expr.Expr
	Message   string // the claim in words; optional
}

// Rule describes the property as a rule. Its Check comes from [Property.Bind], for each model anew.
func (p Property) Rule() *rules.Rule {
	return &rules.Rule{
		Name: p.Name, Severity: p.Severity, Formats: rules.AnyFormat, Verifies: true,
		Summary: cmp.Or(p.Message, p.formula()), Why: "A property of all runs: " + p.formula() + ".",
	}
}

// Bind returns the check of the property on one model, and adds to the search what that check needs.
func (p Property) Bind(doc *model.Document, search *analyze.Options) func(*rules.Pass) {
	subject, err := p.resolve(doc)
	if err != nil {
		return func(pass *rules.Pass) {
			pass.Reportf(doc.Root(), "property %s cannot be checked: %v", p.Name, err).
				Helpf("mend the name in the config, or limit the property to the models that it is about with `files`")
		}
	}
	watch := len(search.Watch)
	search.Watch = append(search.Watch, analyze.Watch{Condition: p.Condition, Want: p.Claim != Always})
	return func(pass *rules.Pass) { p.check(pass, subject, watch) }
}

func (p Property) formula() string { return fmt.Sprintf("%s `%s`", p.Claim, p.Condition.Text) }

func (p Property) check(pass *rules.Pass, subject *model.Element, watch int) {
	space := pass.Space()
	if space == nil {
		return
	}
	claim := "property " + p.Name
	if p.Message != "" {
		claim = fmt.Sprintf("%q", p.Message)
	}
	switch witness := space.Watched(watch); {
	case witness != nil && p.Claim == Reachable:
	case witness != nil:
		pass.Reportf(subject, "%s does not hold: a run gets to where `%s` is %v", claim, p.Condition.Text, p.Claim == Never).
			Helpf("add a guard or rule that cuts this run off, or correct the property in the config").Show(witness)
	case !space.Complete():
		pass.Reportf(subject, "%s is not proved: the search stopped after %d states", claim, space.States()).
			Helpf("mend what makes the model unsound, if anything does; else raise `limits.max-states` or --max-states").AtMost = rules.Warning
	case p.Claim == Reachable:
		pass.Reportf(subject, "%s does not hold: no run gets to where `%s` is true", claim, p.Condition.Text).
			Helpf("look for the guard or rule that cuts those runs off, or correct the property in the config")
	}
}

// resolve checks the condition's names, as a misspelt one would make a `never` pass.
// It returns the first stage or task that the condition names, or else the model's root.
func (p Property) resolve(doc *model.Document) (*model.Element, error) {
	for _, name := range p.Condition.Vars {
		if name != "status" && name != "stages" && name != "tasks" && !hasVariable(doc, name) {
			return nil, fmt.Errorf("the model has no variable %q", name)
		}
	}
	var subject *model.Element
	for _, use := range p.Condition.Uses {
		if use.Var != "stages" && use.Var != "tasks" || len(use.Path) == 0 {
			continue
		}
		element, err := findElement(doc, use.Var, use.Path[0])
		if err != nil {
			return nil, err
		}
		subject = cmp.Or(subject, element)
	}
	return cmp.Or(subject, doc.Root()), nil
}

func hasVariable(doc *model.Document, name string) bool {
	if doc.Plan == nil {
		return strings.Contains(doc.Source.Text, name) // standard BPMN does not declare its variables
	}
	return slices.ContainsFunc(doc.Plan.Fields, func(f model.Field) bool { return f.ID == name })
}

func findElement(doc *model.Document, list, name string) (*model.Element, error) {
	var labels []string
	for _, element := range elementsIn(doc, list) {
		if element.ID == name || element.Name == name {
			return element, nil
		}
		labels = append(labels, element.Label())
	}
	err := fmt.Errorf("the model has no %s %q", strings.TrimSuffix(list, "s"), name)
	if nearest := model.Nearest(name, labels); nearest != "" {
		err = fmt.Errorf("%w; did you mean %q?", err, nearest)
	}
	return nil, err
}

func elementsIn(doc *model.Document, list string) (elements []*model.Element) {
	switch {
	case doc.Plan != nil && list == "stages":
		for i := range doc.Plan.Stages {
			elements = append(elements, &doc.Plan.Stages[i].Element)
		}
	case doc.Plan != nil:
		for i := range doc.Plan.Tasks {
			elements = append(elements, &doc.Plan.Tasks[i].Element)
		}
	case list == "tasks":
		for _, node := range doc.BPMN.Nodes {
			if node.Kind.IsActivity() {
				elements = append(elements, &node.Element)
			}
		}
	}
	return elements
}

// CompileProperty reads the condition of a property, and refuses one that compares a status with a word that none can have.
func CompileProperty(text string) (*expr.Expr, error) {
	condition, err := compile(text)
	if err != nil {
		return nil, err
	}
	words := map[string]object{
		"status": wordsOf(model.StatusOpen, model.StatusStuck, model.StatusCompleted, model.StatusExited, model.StatusCancelled,
			model.StatusFaulted, model.StatusAwaitingAgent, model.StatusAwaitingPerson),
		"stages": wordsOf(model.Available, model.Active, model.Completed, model.Exited),
		"tasks":  wordsOf(model.Available, model.Running, model.Completed, model.Cancelled, model.Failed, model.Skipped),
	}
	for _, use := range condition.Uses {
		word, isText := use.Constant.(string)
		if known := words[use.Var]; known != nil && isText && (use.Op == "==" || use.Op == "!=") && known[word] == nil {
			return nil, unknown(fmt.Sprintf("%s can never be %q", use.Var, word), word, known)
		}
	}
	return condition, nil
}

func wordsOf[T ~string](words ...T) object {
	set := object{}
	for _, word := range words {
		set[string(word)] = true
	}
	return set
}
