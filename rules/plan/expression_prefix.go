package plan

import (
	"slices"
	"strings"
	"unicode"

	"caselint/expr"
	"caselint/model"
	"caselint/rules"
	"caselint/rules/internal/planexpr"
)

var expressionPrefix = &rules.Rule{
	Name:     "expression-prefix",
	Severity: rules.Error,
	Formats:  rules.MaestroPlans,
	Summary:  `An expression lacks its "=js:", or has a prefix that Maestro does not evaluate.`,
	Why: `Text that does not start with "=" is a literal. "=vars.x" only looks a variable up, and "=metadata.x" is not resolved at all. ` +
		`Anything that compares or computes needs "=js:". It is an error in a condition, and a warning in a value.`,
	Covers: []string{"U33", "MC-LEGACY-EXPR", "MC-BAD-EXPR-PREFIX"},
	Bad:    rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "vars.amount < 10"` + taskClose},
	Good:   rules.Example{Form: rules.MaestroPlan, Text: amountTaskOpen + `"skipCondition": "=js:vars.amount < 10"` + taskClose},
	Check:  checkExpressionPrefix,
}

const jsPrefix = "=js:"

func checkExpressionPrefix(p *rules.Pass) {
	type slip struct {
		text string
		role planexpr.Role
	}
	early, reported := sections(p).Early, map[slip]*rules.Diagnostic{}
	for _, site := range planexpr.Of(p) {
		fault, code := prefixFault(site)
		if fault == "" || site.IsUnresolved() {
			continue
		}
		d := reported[slip{site.Text, site.Role}]
		if d != nil {
			d.Notef(site.Span, "the same text is here")
		} else {
			d = p.ReportAtf(site.Span, site.Owner.ID, "%s of %q %s", roleNoun(site.Role), site.Owner.Label(), fault).
				Helpf(`write JavaScript after "=js:", and read variables as vars.<id>`)
			reported[slip{site.Text, site.Role}] = d
		}
		// The older forms after "=" may still be evaluated, and first-generation files had a language of their own.
		if !site.Role.IsCondition() || early || strings.HasPrefix(site.Text, "=") {
			warning(d)
		}
		repairPrefix(p, d, site, code)
	}
}

// repairPrefix puts "=js:" in place of what stands before the code, if that makes sound JavaScript.
func repairPrefix(p *rules.Pass, d *rules.Diagnostic, site planexpr.Site, code string) {
	isString := p.Source.Text[site.Span.Start-1] == '"'
	if fixed := expr.Compile(expr.Maestro, jsPrefix+code); code == "" || !isString || fixed.Err != nil || !readsOnlyTheCase(fixed) {
		return
	}
	if len(d.Fixes) == 0 {
		d.Helpf(`start it with "=js:"`).Repair(`Add "=js:"`)
	}
	codeStart := site.Part(p.Source, len(site.Text)-len(code), len(site.Text)).Start
	d.Fixes[0].Edits = append(d.Fixes[0].Edits, model.Edit{Span: model.Span{Start: site.Span.Start, End: codeStart}, NewText: jsPrefix})
}

func roleNoun(role planexpr.Role) string {
	return [...]string{
		planexpr.Guard: "a guard", planexpr.Skip: "the skipCondition", planexpr.Deadline: "an SLA's expression",
		planexpr.Value: "an output", planexpr.Argument: "an input",
	}[role]
}

// prefixFault says what is wrong with the start of an expression. It also returns the end of the text, if that is the code.
func prefixFault(site planexpr.Site) (fault, code string) {
	text := strings.TrimLeft(site.Text, " \t\r\n")
	rest, hasEquals := strings.CutPrefix(text, "=")
	switch {
	case strings.HasPrefix(site.Text, jsPrefix):
		return "", ""
	case len(rest) > len("js:") && strings.EqualFold(rest[:len("js:")], "js:"):
		return `must start exactly with "=js:"`, rest[len("js:"):]
	case strings.HasPrefix(text, "$vars.") || strings.HasPrefix(text, "$metadata."):
		return `starts with "$", so it is plain text`, text[1:]
	case strings.HasPrefix(text, "`") && strings.Contains(text, "${vars."):
		return `is a template with no "=js:", so it is plain text`, text
	case !hasEquals && (site.Role.IsCondition() || isLookUp(text, "vars.")):
		return `does not start with "=js:", so it is not evaluated`, text
	case !hasEquals:
		return "", ""
	case strings.HasPrefix(rest, "metadata."):
		return `reads metadata, which Maestro is reported to resolve only after "=js:"`, rest
	case isLookUp(rest, "vars."), isLookUp(rest, "bindings."):
		return "", ""
	case strings.HasPrefix(rest, "vars."), site.Role.IsCondition():
		return `is more than a look-up of one variable, so it needs "=js:"`, rest
	case rest == "" || !unicode.IsLetter(rune(rest[0])) || hasOpaquePrefix(rest):
		return "", ""
	default:
		return "starts with a prefix that Maestro does not know", rest
	}
}

// isLookUp reports whether text is a root followed by nothing but a path.
func isLookUp(text, root string) bool {
	path, ok := strings.CutPrefix(strings.TrimSpace(text), root)
	return ok && path != "" && !strings.ContainsFunc(path, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("_.[]-", c)
	})
}

func hasOpaquePrefix(text string) bool {
	prefixes := []string{"jsonString:", "string", "datafabric", "orchestrator.", "trigger.", "response", "result", "Error"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// readsOnlyTheCase reports whether JavaScript is plainly what its author meant: it reads variables or metadata, and no other name.
func readsOnlyTheCase(e *expr.Expr) bool {
	return !e.Assigns && e.Stray == "" && (e.Opaque == "" || len(e.Vars) > 0) && !slices.ContainsFunc(e.Globals, func(name string) bool { return name != "metadata" })
}
