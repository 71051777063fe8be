package maestro

import (
	"strings"
	"unicode"

	"caselint/model"
	"caselint/parse/tree"
	"caselint/rules"
)

// site is an expression with the node or flow that holds it.
type site struct {
	*model.Expression
	node *model.FlowNode // for a flow, its source, which may be nil
	flow *model.SequenceFlow
	role role
}

type role uint8

const (
	roleCondition role = iota
	roleInput
	roleOutput
)

func (s site) element() *model.Element {
	if s.flow != nil {
		return &s.flow.Element
	}
	return &s.node.Element
}

func (s site) mention() string {
	if s.flow != nil {
		return s.flow.Mention()
	}
	return s.node.Mention()
}

type siteList []site

// sites returns the expressions of a Maestro file, those inside JSON inputs included.
func sites(p *rules.Pass) siteList { return rules.Shared(p, collectSites) }

func collectSites(p *rules.Pass) (list siteList) {
	if !isMaestro(p) {
		return nil
	}
	for _, n := range p.BPMN.Nodes {
		list.addNode(n)
	}
	for _, flow := range p.BPMN.Flows {
		list.add(site{flow.Condition, flow.Source, flow, roleCondition})
	}
	return list
}

func (l *siteList) addNode(n *model.FlowNode) {
	add := func(e *model.Expression, as role) { l.add(site{e, n, nil, as}) }
	for _, event := range n.Events {
		add(event.TimerExpr, roleInput)
		add(event.Condition, roleCondition)
	}
	if n.Loop != nil {
		add(n.Loop.Collection, roleInput)
		add(n.Loop.Completion, roleCondition)
	}
	m := n.Maestro
	if m == nil {
		return
	}
	add(m.Skip, roleCondition)
	for _, inputs := range [...][]model.Mapping{m.Context, m.Inputs} {
		for i := range inputs {
			add(&inputs[i].Value, roleInput)
		}
	}
	for i := range m.Outputs {
		add(&m.Outputs[i].Value, roleOutput)
	}
	for _, mapping := range m.ErrorMapping {
		add(mapping.Condition, roleCondition)
	}
}

func (l *siteList) add(s site) {
	switch {
	case s.Expression == nil:
	case s.role == roleCondition || strings.HasPrefix(s.Text, "="):
		*l = append(*l, s)
	case strings.Contains(s.Text, `"=`):
		if body, problems := tree.JSON(&model.Source{Text: s.Text}); body != nil && len(problems) == 0 {
			l.addJSON(s, body)
		}
	}
}

// addJSON adds the strings of a JSON value that are expressions (B37). Each has the span of the whole value.
func (l *siteList) addJSON(s site, value *model.Node) {
	if value.Is(model.StringNode) && strings.HasPrefix(value.Text, "=") {
		s.Expression = &model.Expression{Text: value.Text, Language: model.LanguageMaestro, Span: s.Span}
		*l = append(*l, s)
	}
	for i := range value.Children {
		l.addJSON(s, &value.Children[i])
	}
}

// eachRead visits the variables of interest that the file's expressions read, once for each element.
func eachRead(p *rules.Pass, ofInterest func(name string) bool, visit func(s site, name string)) {
	type key struct {
		element *model.Element
		name    string
	}
	seen := map[key]bool{}
	for _, s := range sites(p) {
		if s.Language != model.LanguageMaestro || !mayRead(s.Text, ofInterest) {
			continue
		}
		for _, name := range p.Compile(s.Expression).Vars {
			if k := (key{s.element(), name}); ofInterest(name) && !seen[k] {
				seen[k] = true
				visit(s, name)
			}
		}
	}
}

// mayRead is a quick look at the text, which spares compiling nearly every expression of a healthy file.
func mayRead(text string, ofInterest func(name string) bool) bool {
	for {
		_, rest, found := strings.Cut(text, "vars")
		if !found {
			return false
		}
		if name := propertyAt(rest); name == "" || ofInterest(name) {
			return true
		}
		text = rest
	}
}

// propertyAt returns the name in a text that starts with ".name", or "".
func propertyAt(text string) string {
	rest, dotted := strings.CutPrefix(text, ".")
	if !dotted {
		return ""
	}
	inName := func(c rune) bool { return c == '_' || c == '$' || unicode.IsLetter(c) || unicode.IsDigit(c) }
	return rest[:len(rest)-len(strings.TrimLeftFunc(rest, inName))]
}
