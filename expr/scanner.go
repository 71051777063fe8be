package expr

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const endsTooEarly = "the expression ends too early"

// scanner splits JUEL, FEEL and C# into tokens.
type scanner struct {
	token string // "" at the end
	rest  string
}

func (s *scanner) next() {
	s.rest = strings.TrimLeftFunc(s.rest, unicode.IsSpace)
	length := tokenLength(s.rest)
	s.token, s.rest = s.rest[:length], s.rest[length:]
}

// take moves past the token if it is the one wanted.
func (s *scanner) take(token string) bool {
	if s.token != token {
		return false
	}
	s.next()
	return true
}

func tokenLength(text string) int {
	switch {
	case text == "":
		return 0
	case isDigit(text[0]):
		length := wordLength(text)
		if length+1 < len(text) && text[length] == '.' && isDigit(text[length+1]) {
			length += 1 + wordLength(text[length+1:])
		}
		return length
	case isQuote(text[0]):
		return celStringLength(text, true)
	}
	for _, symbol := range [...]string{"==", "!=", "<=", ">=", "&&", "||", "..", "**"} {
		if strings.HasPrefix(text, symbol) {
			return len(symbol)
		}
	}
	return max(1, wordLength(text))
}

func wordLength(text string) int {
	end := strings.IndexFunc(text, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if end < 0 {
		return len(text)
	}
	return end
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isQuote(b byte) bool { return b == '"' || b == '\'' }

func isName(token string) bool { return wordLength(token) > 0 && !isDigit(token[0]) }

// unquote reads a string in either kind of quotes.
func unquote(token string) (string, bool) {
	var text []byte
	for rest := token[1:]; rest != ""; {
		if rest[0] == token[0] {
			return string(text), len(rest) == 1
		}
		r, _, tail, err := strconv.UnquoteChar(rest, token[0])
		if err != nil {
			break
		}
		text, rest = utf8.AppendRune(text, r), tail
	}
	return "", false
}
