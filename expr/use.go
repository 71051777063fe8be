package expr

// Steps of a [Place.Path] that are not properties.
const (
	Length = "(length)" // the size of a string, list or object
	Parsed = "(JSON)"   // the value that a string holds as JSON
)

// Place is a variable or a part of one.
type Place struct {
	Var  string
	Path []string
}

// Use is one place where an expression reads a variable.
type Use struct {
	Var string
	// Path holds the properties and list positions below the variable: `a.b[0]` has Var "a" and Path b, 0.
	// It may also hold [Length] and [Parsed].
	Path []string
	// Op is how it is tested: "==", "!=", "===", "!==", "<", "<=", ">", ">=" (with the variable on the left),
	// "truthy", "contains", "startsWith", "endsWith", "has", "typeof", or "" for any other use.
	// Only in an [Expr.JavaScript] expression are "==" and "!=" loose.
	Op string
	// Constant is what it is tested against, if HasConstant. Arithmetic is undone: `2*x > 10` gives 5.
	Constant any
	// HasConstant tells a comparison with null from one with something that is not a constant.
	HasConstant bool

	// Other is set if it is compared with Scale × Other + Offset.
	Other *Place
	// Result means that the value of the whole expression can be Scale × this + Offset.
	Result        bool
	Scale, Offset float64

	// Wants is the type that this use treats it as: "number", "string", "list", or "" if it does not say.
	Wants string
	// Folded means that it is trimmed, or its letter case is changed, before the test.
	Folded bool
	// Inexact means that the outcome depends on the value in a way that this does not capture, as in `a + b > 5`.
	// A Constant is then only a hint.
	Inexact bool
	// Format is "timestamp" or "duration" if an inexact use reads a string as one.
	Format string
	// Dividend and Divisor say that an inexact use is that side of a quotient of variables.
	Dividend, Divisor bool
	// Modulus, unless it is 0, is the constant by which an inexact use takes the remainder.
	Modulus float64
}
