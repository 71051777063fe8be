// Package expr gives one interface to the expression languages of plans and processes:
// evaluate, list the variables read, list the constants that they are compared with.
//
// Values are nil, bool, float64, string, []any or map[string]any.
package expr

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

// Expr is a compiled expression. It is safe for concurrent use.
type Expr struct {
	// Text is the expression as written, which is also its name in an assume event.
	Text string
	// Err is set if the text is malformed. Such an expression is also opaque.
	Err *SyntaxError
	// Opaque says why the expression is never evaluated, or is "" if it is pure, bounded and understood.
	Opaque string
	// Vars are the variables that it reads, each once: `x` in CEL, `vars.x` in Maestro.
	Vars []string
	// Globals are the other roots that a Maestro expression reads: metadata, result, iterator, bindings, Error….
	Globals []string
	// Uses says how each variable is used, which is what cuts its values into regions.
	Uses []Use
	// CanFail is false if evaluation succeeds whatever the variables hold.
	CanFail bool
}

// SyntaxError is a fault in an expression's text.
type SyntaxError struct {
	Offset  int // in bytes, into Expr.Text
	Message string
}

func (e *SyntaxError) Error() string { return e.Message }

// Use is one place where an expression reads a variable.
type Use struct {
	Var  string
	Path []string // properties below the variable: `a.b.c` has Var "a" and Path b, c
	// Op is how it is tested: "==", "!=", "===", "!==", "<", "<=", ">", ">=" (with the variable on the left),
	// "truthy", "contains", or "" for any other use.
	Op       string
	Constant any // what it is tested against, if HasConstant
	// HasConstant tells a comparison with null from one with something that is not a constant.
	HasConstant bool
}

// Compile never fails: text that it cannot take gives an opaque expression.
func Compile(_ Language, text string) *Expr {
	return &Expr{Text: text, Opaque: "it is in no language that caselint reads"}
}

// Eval computes the value of an expression that is not opaque. The values of Vars are given in their order.
// A global that is missing is an empty object.
func (e *Expr) Eval(_ []any, _ map[string]any) (any, error) {
	return nil, &SyntaxError{Message: e.Opaque}
}

// Test evaluates the expression as a condition: by truthiness in JavaScript, and elsewhere failing unless it is a boolean.
func (e *Expr) Test(vars []any, globals map[string]any) (bool, error) {
	value, err := e.Eval(vars, globals)
	return value == true, err
}
