package expr

import "strings"

// replaceKeywords turns AND, OR and NOT into CEL's operators. NOT covers the whole comparison after it,
// as it does in speech, which takes a closing parenthesis. The offsets of those in the new text are returned.
func replaceKeywords(text string) (replaced string, inserted []int) {
	var out strings.Builder
	open := []int{0} // for each level of brackets, the NOTs that are still to be closed
	closeNots := func() {
		for last := len(open) - 1; open[last] > 0; open[last]-- {
			inserted = append(inserted, out.Len())
			out.WriteByte(')')
		}
	}
	for rest, previous := text, ""; rest != ""; {
		token := rest[:celTokenLength(rest)]
		rest = rest[len(token):]
		switch {
		case previous == ".": // a property may have any name
		case token == "AND":
			token = "&& "
		case token == "OR":
			token = "||"
		case token == "NOT":
			token = "!( "
			open[len(open)-1]++
		case strings.HasPrefix(token, "//"):
			token = strings.Repeat(" ", len(token))
		}
		switch token {
		case "&& ", "&&", "||", "?", ":", ",":
			closeNots()
		case "(", "[", "{":
			open = append(open, 0)
		case ")", "]", "}":
			closeNots()
			open = open[:max(1, len(open)-1)]
		}
		out.WriteString(token)
		previous = token
	}
	closeNots()
	return out.String(), inserted
}

// celTokenLength measures the word, string, comment or symbol at the start of text.
func celTokenLength(text string) int {
	switch word := wordLength(text); {
	case word > 0 && word < len(text) && strings.EqualFold(text[:word], "r") && isQuote(text[word]):
		return word + celStringLength(text[word:], false)
	case word > 0:
		return word
	case isQuote(text[0]):
		return celStringLength(text, true)
	case strings.HasPrefix(text, "//"):
		line, _, _ := strings.Cut(text, "\n")
		return len(line)
	case strings.HasPrefix(text, "&&"), strings.HasPrefix(text, "||"):
		return 2
	}
	return 1
}

func celStringLength(text string, escapes bool) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
		if escapes && text[i] == '\\' {
			i++
		}
	}
	return len(text)
}
