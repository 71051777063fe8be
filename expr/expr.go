// Package expr gives one interface to the expression languages of plans and processes:
// evaluate, list the variables read, list the constants that they are compared with.
//
// Every language is read into one small tree, from which all analysis is done. Evaluation
// is left to cel-go and goja. Values are nil, bool, float64, string, []any or map[string]any.
package expr

import (
	"errors"
	"fmt"
	"math"
	"sync"
)

// Language says how an expression's text is read.
type Language string

// The languages.
const (
	CEL     Language = "cel"     // with AND, OR and NOT, and numbers that compare and add by value
	Maestro Language = "maestro" // a literal, "=js:…", "=vars.x" or the deprecated C# form
	JUEL    Language = "juel"    // "${…}", "#{…}" or no prefix
	FEEL    Language = "feel"    // "=…"
	Opaque  Language = "opaque"  // never evaluated
)

// Expr is a compiled expression. It is safe for concurrent use. [Compile] shares it between
// callers, so its fields must not be changed.
type Expr struct {
	// Text is the expression as written, which is also its name in an assume event.
	Text string
	// Err is set if the text is malformed. Such an expression is also opaque.
	Err *SyntaxError
	// Opaque says why [Expr.Eval] refuses the expression, or is "" if it is pure, bounded and understood.
	// It reads on from "because": "it calls fetch".
	Opaque string
	// Vars are the variables that it reads, each once: `x` in CEL, `vars.x` in Maestro.
	// Opaque JavaScript has them too, as far as it names them.
	Vars []string
	// Globals are the other roots that a Maestro expression reads: metadata, result, iterator, bindings, Error….
	// A bare path such as `=response.id` is a path into result.
	Globals []string
	// Stray is a bare name in JavaScript that is none of those, such as `amount` written for `vars.amount`. It is opaque then.
	Stray string
	// Uses says how each variable is used, which is what cuts its values into regions.
	Uses []Use
	// CanFail is false if [Expr.Eval] and [Expr.Test] succeed whatever the variables hold, size limits aside.
	CanFail bool
	// Literal marks Maestro text that does not start with "=". Its value is the text itself.
	Literal bool
	// JavaScript marks "=js:" text. If it is opaque but well formed, [Expr.Run] can still evaluate it.
	JavaScript bool
	// Assigns marks JavaScript that changes a variable, which is most often = written for ===.
	Assigns bool

	language Language
	growth   int // how many times larger than its largest input a value on the way can be; 0 if it builds none
	// evaluator starts the machinery of the language, once, when a value is first wanted.
	evaluator func() (evaluator, error)
}

type evaluator func(vars []any, globals map[string]any) (any, error)

// SyntaxError is a fault in an expression's text.
type SyntaxError struct {
	Offset  int // in bytes, into Expr.Text
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Eval computes the value of an expression that is not opaque. The values of Vars are given in their order.
// A global that is missing is an empty object. The result may share memory with the arguments.
func (e *Expr) Eval(vars []any, globals map[string]any) (any, error) {
	value, err := e.evaluate(vars, globals)
	if err != nil {
		return nil, err
	}
	if number, ok := value.(float64); ok && (math.IsNaN(number) || math.IsInf(number, 0)) {
		if e.JavaScript {
			return nil, nil // as in JSON, which is how the engine stores it
		}
		return nil, errors.New("the result is not a finite number")
	}
	if e.growth > 0 && sizeOf(value) > MaxValueSize {
		return nil, errTooLarge
	}
	return value, nil
}

// Test evaluates the expression as a condition: by truthiness in Maestro, and elsewhere failing unless it is a boolean.
func (e *Expr) Test(vars []any, globals map[string]any) (bool, error) {
	value, err := e.evaluate(vars, globals)
	if outcome, ok := value.(bool); ok || err != nil {
		return outcome, err
	}
	switch {
	case e.language != Maestro:
		return false, fmt.Errorf("the result is %s, not true or false", describe(value))
	case e.Literal && e.Text == "false":
		return false, nil
	}
	return truthy(value), nil
}

func (e *Expr) evaluate(vars []any, globals map[string]any) (any, error) {
	switch {
	case e.Opaque != "":
		return nil, errors.New("the expression is not evaluated, because " + e.Opaque)
	case len(vars) < len(e.Vars):
		return nil, fmt.Errorf("the expression reads %d variables, but %d values were given", len(e.Vars), len(vars))
	case e.growth > 0 && e.growth*e.largestInput(vars, globals) > maxWorkingSize:
		return nil, errTooLarge
	}
	evaluate, err := e.evaluator()
	if err != nil {
		return nil, err
	}
	return evaluate(vars, globals)
}

// accept completes an expression from its tree, unless evaluating that could cost too much.
func (e *Expr) accept(root *node, start func() (evaluator, error)) {
	root.walk(func(n *node) {
		switch n.op {
		case opVariable:
			e.Vars = appendNew(e.Vars, n.name)
		case opGlobal:
			e.Globals = appendNew(e.Globals, n.name)
		}
	})
	if e.Opaque = tooCostly(root); e.Opaque != "" {
		return
	}
	if builds(root) {
		e.growth = weight(root)
	}
	e.Uses = usesOf(root, e.JavaScript)
	if evaluate := e.direct(root); evaluate != nil {
		e.CanFail = e.language != Maestro && !surelyBoolean(root)
		e.evaluator = func() (evaluator, error) { return evaluate, nil }
		return
	}
	if e.JavaScript {
		e.CanFail = canThrow(root, nil)
	} else {
		e.CanFail = !surelyBoolean(root)
	}
	e.evaluator = sync.OnceValues(start)
}

func (e *Expr) malformed(offset int, message string) {
	e.Err = &SyntaxError{Offset: max(0, min(offset, len(e.Text))), Message: message}
	e.Opaque = "it is malformed"
}
