package expr

import (
	"maps"
	"time"
)

// The limits on one run of a script.
const (
	ScriptTimeLimit   = 700 * time.Millisecond
	ScriptMemoryLimit = 256 << 20 // bytes
)

// RunScript runs a Maestro script task: the body of a JavaScript function, which gives its result by `return`.
// The script sees the globals and a clock that stands at now, and nothing of the host.
//
// It runs in a child process that is a second copy of this program, within [ScriptTimeLimit] and
// [ScriptMemoryLimit]. That is for replay: lint never runs a script.
func RunScript(body string, globals map[string]any, now time.Time) (any, error) {
	return sandbox.run(scriptRequest{Source: "(function(){" + body + "\n})()", Globals: globals, Now: now})
}

// Runnable reports whether [Expr.Run] can give a value.
func (e *Expr) Runnable() bool { return e.Opaque == "" || e.JavaScript && e.Err == nil }

// Run is [Expr.Eval] for replay. It takes all the variables by name, and runs
// JavaScript that is outside the allow-list in the way of [RunScript].
func (e *Expr) Run(vars, globals map[string]any, now time.Time) (any, error) {
	if e.Opaque == "" || !e.Runnable() {
		values := make([]any, len(e.Vars))
		for i, name := range e.Vars {
			values[i] = vars[name]
		}
		return e.Eval(values, globals)
	}
	named := map[string]any{}
	for _, name := range e.Vars {
		named[name] = nil
	}
	maps.Copy(named, vars)
	scope := map[string]any{"vars": named}
	for _, name := range e.Globals {
		if name != "Error" { // with no error at hand, the name is JavaScript's own
			scope[name] = global(globals, name)
		}
	}
	maps.Copy(scope, globals)
	return sandbox.run(scriptRequest{Source: "(" + e.javaScript() + "\n)", Globals: scope, Now: now})
}
