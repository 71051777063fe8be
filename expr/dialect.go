package expr

import (
	"slices"
	"strings"
	"unicode"
)

// dialect is a language that is rewritten to CEL.
type dialect string

const (
	juel   dialect = "JUEL"
	feel   dialect = "FEEL"
	csharp dialect = "C#"
)

func (e *Expr) readMaestro() {
	if strings.HasPrefix(e.Text, javaScriptPrefix) {
		e.readJavaScript()
		return
	}
	body := strings.TrimSpace(e.Text[1:])
	switch root := body[:wordLength(body)]; {
	case root == "metadata":
		e.Opaque = "Maestro resolves metadata only after " + javaScriptPrefix
	case slices.Contains([]string{"jsonString", "string", "datafabric", "orchestrator", "trigger"}, root):
		e.Opaque = "only Maestro can resolve =" + root
	default:
		e.readDialect(csharp, 1, len(e.Text), false)
	}
}

func (e *Expr) readJUEL() {
	text := strings.TrimSpace(e.Text)
	start := strings.Index(e.Text, text)
	switch {
	case (strings.HasPrefix(text, "${") || strings.HasPrefix(text, "#{")) && strings.HasSuffix(text, "}"):
		e.readDialect(juel, start+2, start+len(text)-1, true)
	case isProse(text):
		e.Opaque = "it is prose"
	default:
		e.readDialect(juel, 0, len(e.Text), false)
	}
}

// isProse tells the label of a flow, such as "Approved" or "yes", from a variable's name.
func isProse(text string) bool {
	prose := false
	for word := range strings.FieldsSeq(text) {
		if wordLength(word) < len(word) {
			return false
		}
		prose = prose || !unicode.IsLower([]rune(word)[0]) && !isDigit(word[0]) ||
			slices.Contains([]string{"yes", "no", "ok", "else", "default", "otherwise"}, word)
	}
	return prose
}

func (e *Expr) readFEEL() {
	body := strings.TrimPrefix(strings.TrimLeftFunc(e.Text, unicode.IsSpace), "=")
	e.readDialect(feel, len(e.Text)-len(body), len(e.Text), strings.TrimSpace(body) != "")
}

// readDialect reads a part of the text. Only a part of each dialect is known, so text that is not understood is
// opaque. It is malformed only if it is marked as code and stops short, which no more of the dialect could mend.
func (e *Expr) readDialect(d dialect, start, end int, marked bool) {
	p := dialectParser{dialect: d, scanner: scanner{rest: e.Text[start:end]}}
	root := p.parse()
	switch {
	case p.cutShort && marked:
		e.malformed(end, endsTooEarly)
	case p.failed:
		e.Opaque = "it is not in the part of " + string(d) + " that caselint reads"
	default:
		e.accept(root, func() (evaluator, error) { return e.startCEL(rewrite(root, d), false) })
	}
}

// infix gives the operation of a binary operator, and how tightly it binds. It is 0 if the token is none.
func (d dialect) infix(token string) (op, int) {
	if d == feel {
		switch token {
		case "=":
			token = "=="
		case "and":
			token = "&&"
		case "or":
			token = "||"
		case "==", "&&", "||", "%":
			return "", 0
		}
	}
	o := op(token)
	words, ops := d.operatorWords()
	if i := slices.Index(words, token); i >= 0 {
		o = ops[i]
	}
	switch {
	case o == opOr:
		return o, bindOr
	case o == opAnd:
		return o, bindAnd
	case d == csharp && (o == opEqual || o == opNotEqual):
		return o + "=", bindEquality
	case o == opEqual || o == opNotEqual:
		return o, bindEquality
	case o.isOrder():
		return o, bindOrder
	case o == opAdd || o == opSubtract:
		return o, bindSum
	case o == opMultiply || o == opRemainder || o == opDivide && d != csharp: // C# may divide whole numbers, or not
		return o, bindProduct
	}
	return "", 0
}

func (d dialect) operatorWords() ([]string, []op) {
	switch d {
	case juel:
		return []string{"or", "and", "eq", "ne", "lt", "le", "gt", "ge", "div", "mod"},
			[]op{opOr, opAnd, opEqual, opNotEqual, opLess, opLessEqual, opGreater, opGreaterEqual, opDivide, opRemainder}
	case csharp: // Studio has also written Visual Basic's
		return []string{"OrElse", "AndAlso"}, []op{opOr, opAnd}
	}
	return nil, nil
}

// call lowers a function of FEEL or a method of the others, with its receiver first. It is nil if that is not known.
func (d dialect) call(name string, args []*node) *node {
	type known struct {
		op                 op
		arity              int
		juel, feel, csharp string
	}
	for _, f := range []known{
		{opNot, 1, "", "not", ""},
		{opSame, 2, "equals", "", "Equals"},
		{opContains, 2, "contains", "contains", "Contains"},
		{opHolds, 2, "", "list contains", ""},
		{opStartsWith, 2, "startsWith", "starts with", "StartsWith"},
		{opEndsWith, 2, "endsWith", "ends with", "EndsWith"},
		{opLength, 1, "size", "count", "Count"},
		{opLength, 1, "length", "string length", ""},
		{opEmpty, 1, "isEmpty", "", ""},
		{opLower, 1, "toLowerCase", "lower case", "ToLower"},
		{opUpper, 1, "toUpperCase", "upper case", "ToUpper"},
		{opTrim, 1, "trim", "", "Trim"},
	} {
		if len(args) == f.arity && (d == juel && name == f.juel || d == feel && name == f.feel || d == csharp && name == f.csharp) {
			return apply(f.op, args...)
		}
	}
	return nil
}
