package xmlread

import (
	"regexp"
	"strings"
	"sync"

	"caselint/model"
)

// piece is a stretch of an element's text.
type piece struct {
	start, end int
	where      context
}

// Text consumes the element just started and returns its text, without the white space around it.
func (r *Reader) Text() Value {
	r.pieces = r.pieces[:0]
	for depth := r.Depth(); !r.done && len(r.open) >= depth; {
		r.collecting = len(r.open) == depth
		r.step()
	}
	r.collecting = false
	pieces := r.trimPieces()
	if len(pieces) == 0 {
		return Value{}
	}
	span := model.SpanOf(pieces[0].start, pieces[len(pieces)-1].end)
	raw := r.text[span.Start:span.End]
	if len(pieces) == 1 && strings.IndexByte(raw, '\r') < 0 && (pieces[0].where == inSection || strings.IndexByte(raw, '&') < 0) {
		return Value{raw, span}
	}
	decoded := make([]byte, 0, len(raw))
	for _, p := range pieces {
		decoded = appendDecoded(decoded, r.text[p.start:p.end], p.where)
	}
	return Value{strings.Trim(string(decoded), whiteSpace), span}
}

func (r *Reader) trimPieces() []piece {
	pieces := r.pieces
	for ; len(pieces) > 0; pieces = pieces[1:] {
		first := &pieces[0]
		first.start = first.end - len(strings.TrimLeft(r.text[first.start:first.end], whiteSpace))
		if first.start < first.end {
			break
		}
	}
	for ; len(pieces) > 0; pieces = pieces[:len(pieces)-1] {
		last := &pieces[len(pieces)-1]
		last.end = last.start + len(strings.TrimRight(r.text[last.start:last.end], whiteSpace))
		if last.start < last.end {
			break
		}
	}
	return pieces
}

func (r *Reader) characterData(start, end int) {
	if len(r.open) == 0 {
		if rest := strings.TrimLeft(r.text[start:end], whiteSpace); rest != "" {
			r.outsideRoot(end - len(rest))
		}
		return
	}
	if r.ampersand < end {
		r.checkReferences(start, end)
	}
	if r.sectionEnd < start {
		r.sectionEnd = r.find(start, "]]>")
	}
	if r.sectionEnd < end {
		r.fault(r.sectionEnd, r.sectionEnd+len("]]>"), "write it as ]]&gt;", "`]]>` ends no CDATA section")
	}
	if r.collecting {
		r.pieces = append(r.pieces, piece{start, end, inText})
	}
}

func (r *Reader) outsideRoot(at int) {
	if !r.misnested {
		r.fault(at, at+1, "remove it", "text stands outside the root element")
	}
}

func (r *Reader) section(start, end int) {
	const opening, closing = "<![CDATA[", "]]>"
	switch {
	case !strings.HasSuffix(r.text[start:end], closing):
		r.stop(start, start+len(opening), "end it with `]]>`", "this CDATA section is never closed")
	case len(r.open) == 0:
		r.outsideRoot(start)
	case r.collecting:
		r.pieces = append(r.pieces, piece{start + len(opening), end - len(closing), inSection})
	}
}

func (r *Reader) comment(start, end int) {
	bodyStart := start + len("<!--")
	body := r.text[bodyStart:end]
	if !strings.HasSuffix(body, "-->") {
		r.stop(start, bodyStart, "end it with `-->`", "this comment is never closed")
	} else if i := strings.Index(body, "--"); i < len(body)-len("-->") {
		r.fault(bodyStart+i, bodyStart+i+2, "put a space between the hyphens", "a comment may not hold `--`")
	}
}

// instruction passes over a processing instruction, whose content the lexer would take for attributes.
func (r *Reader) instruction(start, nameEnd int) {
	end := r.find(nameEnd, "?>")
	if end == len(r.text) {
		r.stop(start, nameEnd, "end it with `?>`", "this processing instruction is never closed")
		return
	}
	r.input.Move(end - nameEnd)
	r.lexer.Next()
	name := r.text[start+len("<?") : nameEnd]
	switch _, ok := checkName(name); {
	case !ok || end > nameEnd && !isSpace(r.text[nameEnd]):
		r.fault(start, nameEnd, "remove it", "this processing instruction has no valid name")
	case !strings.EqualFold(name, "xml"):
	case start > 0:
		r.fault(start, nameEnd, "remove all that precedes it, blank lines too", "the XML declaration is not at the very start of the file")
	case name != "xml" || !isDeclaration(r.text[nameEnd:end]):
		r.fault(start, end+len("?>"), `write <?xml version="1.0" encoding="UTF-8"?>`, "this is not a valid XML 1.0 declaration")
	}
}

func isDeclaration(content string) bool {
	const version, encoding = ` version="1.0"`, ` encoding="UTF-8"`
	// The usual spellings spare the start-up cost of the pattern.
	if rest, ok := strings.CutPrefix(content, version); ok && (rest == "" || rest == encoding) {
		return true
	}
	return declarationPattern().MatchString(content)
}

var declarationPattern = sync.OnceValue(func() *regexp.Regexp {
	setting := func(name, value string) string {
		return `(\s+` + name + `\s*=\s*("(` + value + `)"|'(` + value + `)'))`
	}
	return regexp.MustCompile(`^` + setting("version", `1\.0`) + setting("encoding", `[A-Za-z][\w.-]*`) + `?` +
		setting("standalone", "yes|no") + `?\s*$`)
})

// doctype lets a plain document type declaration pass. It is never followed.
func (r *Reader) doctype(start, end int) {
	text, keywordEnd := r.text[start:end], start+len("<!DOCTYPE")
	switch {
	case strings.ContainsAny(text[1:], "[<"):
		r.stop(start, keywordEnd, "remove the DOCTYPE, and write out each entity where it is used",
			"a DOCTYPE with its own declarations, such as entities, is not supported")
	case r.count > 0 || r.sawDoctype || !doctypePattern().MatchString(text):
		r.stop(start, keywordEnd, "remove it", "this DOCTYPE is malformed or misplaced")
	}
	r.sawDoctype = true
}

var doctypePattern = sync.OnceValue(func() *regexp.Regexp {
	const literal = `\s+("[^"]*"|'[^']*')`
	return regexp.MustCompile(`^<!DOCTYPE\s+[\pL_][\pL\d_:.-]*(\s+(SYSTEM|PUBLIC` + literal + `)` + literal + `)?\s*>$`)
})
