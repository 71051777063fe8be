package yamlplan

import (
	"strings"
	"unicode"

	"caselint/model"
	"caselint/parse/tree"
)

// phrase is a part of a string's value.
type phrase struct {
	text  string
	start int
}

func (p phrase) slice(from, to int) phrase {
	text := strings.TrimLeftFunc(p.text[from:to], unicode.IsSpace)
	return phrase{strings.TrimRightFunc(text, unicode.IsSpace), p.start + to - len(text)}
}

func (p phrase) trimmed() phrase { return p.slice(0, len(p.text)) }

// withoutWord removes a last word, if it is that one and not the only one.
func (p phrase) withoutWord(word string) phrase {
	if rest, ok := strings.CutSuffix(p.text, word); ok && strings.TrimRightFunc(rest, unicode.IsSpace) != rest {
		return p.slice(0, len(rest))
	}
	return p
}

func (r *reader) locate(node *model.Node, p phrase) model.Span {
	content := r.content(node)
	start, end := tree.Locate(r.src, content, node.Text, p.start), tree.Locate(r.src, content, node.Text, p.start+len(p.text))
	return model.Span{Start: start, End: max(start, end)}
}

// eventName finds the name in `Name`, `Name arrives`, `Name event arrives` and `event("Name")`.
func eventName(when phrase) phrase {
	name := when.trimmed()
	if shorter := name.withoutWord("arrives"); shorter != name {
		name = shorter.withoutWord("event")
	}
	if strings.HasPrefix(name.text, "event(") && strings.HasSuffix(name.text, ")") {
		name = name.slice(len("event("), len(name.text)-1)
		if n := len(name.text); n >= 2 && name.text[0] == name.text[n-1] && (name.text[0] == '"' || name.text[0] == '\'') {
			name = name.slice(1, n-1)
		}
	}
	return name
}

// sentence is a rule in the manual's notation. A clause that it lacks has a start of 0.
type sentence struct{ when, guard, action phrase }

// splitSentence cuts text at the keywords that stand outside string literals. They must come in order, WHEN first.
func splitSentence(text string) sentence {
	var s sentence
	whole := phrase{text: text}
	start := whole.trimmed().start
	if !hasKeyword(text, start, "WHEN") {
		return s
	}
	clause, from := &s.when, start+len("WHEN")
	for at := from; at < len(text); at++ {
		switch {
		case text[at] == '"' || text[at] == '\'':
			at = literalEnd(text, at)
		case clause == &s.when && hasKeyword(text, at, "IF"):
			*clause, clause, from = whole.slice(from, at), &s.guard, at+len("IF")
		case clause != &s.action && hasKeyword(text, at, "ACTION"):
			*clause, clause, from = whole.slice(from, at), &s.action, at+len("ACTION")
		}
	}
	*clause = whole.slice(from, len(text))
	return s
}

func hasKeyword(text string, at int, keyword string) bool {
	rest, ok := strings.CutPrefix(text[at:], keyword)
	return ok && (at == 0 || text[at-1] <= ' ') && (rest == "" || rest[0] <= ' ' || rest[0] == '(')
}

// literalEnd returns the offset of the quote that closes a string literal. A quote in the middle of a word opens none.
func literalEnd(text string, start int) int {
	if text[start] == '\'' && unicode.IsLetter(rune(text[start-1])) {
		return start
	}
	at := start + 1
	for ; at < len(text) && text[at] != text[start]; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

func (r *reader) readSentence(c *model.Condition, at site) {
	const form = "write WHEN event IF condition ACTION action, with the keywords in capitals; IF and ACTION are optional"
	node := c.Raw
	s := splitSentence(node.Text)
	if s.when.text == "" {
		r.failAt(r.content(node), "a rule in words must start with WHEN and an event", form)
		return
	}
	if name := eventName(s.when).text; r.events.Index(name) == model.None && r.emitters[name] == nil {
		if lower := strings.ToLower(name); strings.Contains(lower, " if ") || strings.Contains(lower, " action ") {
			r.failAt(r.locate(node, s.when), "a keyword of this rule is not in capitals", form)
			return
		}
	}
	if s.action.start > 0 {
		r.readAction(c, s.action.text, r.locate(node, s.action), at)
	}
	var guard *model.Expression
	if s.guard.text != "" {
		guard = &model.Expression{Text: s.guard.text, Language: model.LanguageCEL, Span: r.locate(node, s.guard)}
	} else if s.guard.start > 0 {
		r.failAt(r.locate(node, s.guard), "there is no condition after IF", form)
	}
	r.setRules(c, r.namedTrigger(node, s.when, at), guard)
}
