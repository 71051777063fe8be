package bpmn

import (
	"cmp"
	"strings"

	"caselint/model"
	"caselint/parse/xmlread"
)

// expression reads the current element as an expression. It is nil if the text is blank.
func (p *parser) expression() *model.Expression {
	declared := cmp.Or(p.Attr("language").Text, p.language)
	e := p.expressionOf(p.Text())
	if e != nil {
		e.Language = declaredLanguage(declared)
	}
	return e
}

// expressionOf makes an expression of a value, or nil of a blank one.
func (p *parser) expressionOf(value xmlread.Value) *model.Expression {
	if value = value.Trimmed(); value.Text == "" {
		return nil
	}
	e := &model.Expression{Text: value.Text, Language: model.LanguageJUEL, Span: value.Span}
	p.expressions = append(p.expressions, e)
	return e
}

// maestroValue is a literal or an expression of a uipath extension (B37).
func maestroValue(value xmlread.Value) model.Expression {
	return model.Expression{Text: value.Text, Language: model.LanguageMaestro, Span: value.Span}
}

// declaredLanguage is how text without a prefix is read under a declared language.
// XPath is BPMN's default, which tools declare whatever their users write, so it says nothing.
func declaredLanguage(uri string) model.Language {
	uri = strings.ToLower(uri)
	if uri == "" || uri == "juel" || strings.Contains(uri, "xpath") {
		return model.LanguageJUEL
	}
	return model.LanguageOpaque
}

// settleLanguage lets an expression's prefix overrule its declared language (B37, B38).
func settleLanguage(e *model.Expression, profile model.Profile) {
	switch {
	case isTemplate(e.Text):
		e.Language = model.LanguageJUEL
	case e.Text[0] == '@' && profile == model.ProfileMaestro:
		e.Language = model.LanguageOpaque
	case e.Text[0] != '=':
	case profile == model.ProfileMaestro:
		e.Language = model.LanguageMaestro
	case profile == model.ProfileZeebe:
		e.Language = model.LanguageFEEL
	default:
		e.Language = model.LanguageOpaque
	}
}

func isTemplate(text string) bool {
	return strings.HasPrefix(text, "${") || strings.HasPrefix(text, "#{")
}

// isComputed reports whether the text of a timer is an expression, not a literal (B30).
func isComputed(text string) bool {
	return text[0] == '=' || text[0] == '@' || strings.Contains(text, "${") || strings.Contains(text, "#{")
}
