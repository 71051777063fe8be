package expr

import (
	"fmt"
	"strings"
	"sync"
)

// maxCacheSize bounds the cache in bytes, roughly, as a language server sees new text at each keystroke.
const maxCacheSize = 16 << 20

type cacheKey struct {
	language Language
	text     string
}

var cache struct {
	sync.RWMutex
	compiled map[cacheKey]*Expr
	size     int
}

// Compile never fails: text that it cannot take gives an opaque expression. Results are cached.
func Compile(language Language, text string) *Expr {
	cache.RLock()
	e := cache.compiled[cacheKey{language, text}]
	cache.RUnlock()
	if e != nil {
		return e
	}
	e = compile(language, strings.Clone(text)) // a copy, so that the cache does not keep the whole file alive

	cache.Lock()
	defer cache.Unlock()
	if cache.compiled == nil || cache.size > maxCacheSize {
		cache.compiled, cache.size = map[cacheKey]*Expr{}, 0
	}
	cache.compiled[cacheKey{language, e.Text}] = e
	cache.size += 1024 + 32*len(text)
	return e
}

func compile(language Language, text string) *Expr {
	e := &Expr{Text: text, language: language, CanFail: true}
	switch {
	case language == Maestro && !strings.HasPrefix(text, "="):
		e.Literal = true
		e.accept(constant(text), nil)
	case len(text) > MaxLength:
		e.JavaScript = language == Maestro && strings.HasPrefix(text, javaScriptPrefix)
		e.Opaque = fmt.Sprintf("it is longer than the limit of %d KiB", MaxLength>>10)
	case language == Maestro:
		e.readMaestro()
	case language == CEL:
		e.readCEL()
	case language == JUEL:
		e.readJUEL()
	case language == FEEL:
		e.readFEEL()
	default:
		e.Opaque = "it is in no language that caselint reads"
	}
	return e
}
