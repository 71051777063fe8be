package rules

import (
	"fmt"

	"caselint/analyze"
	"caselint/expr"
	"caselint/model"
)

// Pass is what the rules see of one file. They run one after another and share its costly analyses.
type Pass struct {
	*model.Document
	// Options holds the running rule's settings from the config, if it has any.
	Options map[string]any
	// ReadSibling reads a file that lies beside the model, also inside an archive. It is nil if the model has no folder.
	ReadSibling func(name string) ([]byte, error)
	// Space returns the model's state space, explored on the first call. It is nil for a file that is not verified.
	Space func() analyze.Space

	rule        *Rule
	diagnostics []*Diagnostic
	shared      map[any]any
}

// Run checks the file with one rule and returns what it found.
func (p *Pass) Run(rule *Rule) []*Diagnostic {
	p.rule, p.diagnostics = rule, nil
	rule.Check(p)
	return p.diagnostics
}

// Reportf reports a finding about an element, at its name.
func (p *Pass) Reportf(element *model.Element, format string, args ...any) *Diagnostic {
	return p.ReportAtf(element.NameSpan, element.ID, format, args...)
}

// ReportAtf reports a finding at a place inside the element with that id.
func (p *Pass) ReportAtf(span model.Span, element, format string, args ...any) *Diagnostic {
	d := &Diagnostic{Rule: p.rule, Span: span, Element: element, Message: fmt.Sprintf(format, args...)}
	p.diagnostics = append(p.diagnostics, d)
	return d
}

// Compile compiles one of the model's expressions.
func (p *Pass) Compile(e *model.Expression) *expr.Expr {
	return expr.Compile(expr.Language(e.Language), e.Text)
}

// Shared returns a fact that several rules need, computing it once for the file. Its type is its key.
func Shared[T any](p *Pass, compute func(*Pass) T) T {
	key := (*T)(nil)
	fact, ok := p.shared[key].(T)
	if !ok {
		fact = compute(p)
		if p.shared == nil {
			p.shared = map[any]any{}
		}
		p.shared[key] = fact
	}
	return fact
}
