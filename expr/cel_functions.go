package expr

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
)

// celFunction pairs a function that CEL text may call with its operation. A receiver counts as an argument.
type celFunction struct {
	name  string
	arity int
	op    op
}

func celFunctions() []celFunction {
	return []celFunction{
		{operators.LogicalNot, 1, opNot}, {operators.LogicalAnd, 2, opAnd}, {operators.LogicalOr, 2, opOr},
		{operators.Conditional, 3, opIf}, {operators.Equals, 2, opEqual}, {operators.NotEquals, 2, opNotEqual},
		{operators.Less, 2, opLess}, {operators.LessEquals, 2, opLessEqual},
		{operators.Greater, 2, opGreater}, {operators.GreaterEquals, 2, opGreaterEqual},
		{operators.Add, 2, opAdd}, {operators.Subtract, 2, opSubtract}, {operators.Multiply, 2, opMultiply},
		{operators.Divide, 2, opDivide}, {operators.Modulo, 2, opRemainder}, {operators.Negate, 1, opNegate},
		{"size", 1, opLength}, {"contains", 2, opContains}, {"startsWith", 2, opStartsWith}, {"endsWith", 2, opEndsWith},
		{"lowerAscii", 1, opLower}, {"upperAscii", 1, opUpper}, {"trim", 1, opTrim},
		{"string", 1, opToString}, {"double", 1, opToNumber},
		{"int", 1, opFunction}, {"uint", 1, opFunction}, {"bool", 1, opFunction}, {"bytes", 1, opFunction},
		{"dyn", 1, opFunction}, {"timestamp", 1, opFunction}, {"duration", 1, opFunction}, {"matches", 2, opFunction},
	}
}

// Functions that rewritten expressions call. No text can spell their names.
const (
	fnRemainder = "@remainder"
	fnString    = "@string"    // a number without an exponent
	fnOrNull    = "@orNull"    // null in place of a fault
	fnCondition = "@condition" // JUEL's reading of a value as a boolean
	fnNumber    = "@number"    // JUEL's reading of a value as a number
	fnEqual     = "@equal"     // JUEL's ==
	fnOrder     = "@order"     // -1, 0 or 1, or null if either is null
	fnEmpty     = "@empty"
	fnContains  = "@contains" // of a string or a list
	fnLower     = "@lower"
	fnUpper     = "@upper"
)

var environment struct {
	once sync.Once
	env  *cel.Env
	err  error
}

func celEnvironment() (*cel.Env, error) {
	environment.once.Do(func() {
		environment.env, environment.err = cel.NewEnv(
			binary(fnRemainder, remainder), binary(fnEqual, equal), binary(fnOrder, order), binary(fnContains, contains),
			unary(fnOrNull, orNull, cel.OverloadIsNonStrict()), unary(fnCondition, condition), unary(fnNumber, number),
			unary(fnEmpty, empty), unary(fnLower, onText(strings.ToLower)), unary(fnUpper, onText(strings.ToUpper)),
			unary(fnString, toString), unary("trim", onText(strings.TrimSpace)),
			unary("lowerAscii", onText(onASCII(unicode.ToLower))), unary("upperAscii", onText(onASCII(unicode.ToUpper))),
		)
	})
	return environment.env, environment.err
}

func unary(name string, f func(ref.Val) ref.Val, options ...cel.OverloadOpt) cel.EnvOption {
	return cel.Function(name, cel.Overload(name, []*cel.Type{cel.DynType}, cel.DynType, append(options, cel.UnaryBinding(f))...))
}

func binary(name string, f func(a, b ref.Val) ref.Val) cel.EnvOption {
	return cel.Function(name, cel.Overload(name, []*cel.Type{cel.DynType, cel.DynType}, cel.DynType, cel.BinaryBinding(f)))
}

func onText(change func(string) string) func(ref.Val) ref.Val {
	return func(value ref.Val) ref.Val {
		if text, ok := value.(types.String); ok {
			return types.String(change(string(text)))
		}
		return types.NoSuchOverloadErr()
	}
}

func onASCII(change func(rune) rune) func(string) string {
	return func(text string) string {
		return strings.Map(func(r rune) rune {
			if r > unicode.MaxASCII {
				return r
			}
			return change(r)
		}, text)
	}
}

func toString(value ref.Val) ref.Val {
	if number, ok := value.(types.Double); ok {
		return types.String(plainText(float64(number)))
	}
	return value.ConvertToType(types.StringType)
}

func remainder(a, b ref.Val) ref.Val {
	x, okA := a.(types.Double)
	y, okB := b.(types.Double)
	switch {
	case !okA || !okB:
		return types.NoSuchOverloadErr()
	case y == 0:
		return types.NewErr("modulus by zero")
	}
	return types.Double(math.Mod(float64(x), float64(y)))
}

func orNull(value ref.Val) ref.Val {
	if number, ok := value.(types.Double); types.IsError(value) || ok && math.IsInf(float64(number), 0) {
		return types.NullValue
	}
	return value
}

func condition(value ref.Val) ref.Val {
	switch value := value.(type) {
	case types.Null:
		return types.False
	case types.String:
		return types.Bool(strings.EqualFold(string(value), "true"))
	}
	return value
}

func number(value ref.Val) ref.Val {
	if value == types.NullValue || value == types.String("") {
		return types.Double(0)
	}
	return like(value, types.Double(0))
}

// like reads a string as JUEL does beside a number or a boolean.
func like(value, other ref.Val) ref.Val {
	text, ok := value.(types.String)
	if !ok {
		return value
	}
	switch other.(type) {
	case types.Bool:
		return condition(value)
	case types.Double:
		if number, err := strconv.ParseFloat(string(text), 64); err == nil {
			return types.Double(number)
		}
	}
	return value
}

func equal(a, b ref.Val) ref.Val { return types.Equal(like(a, b), like(b, a)) }

func order(a, b ref.Val) ref.Val {
	if a == types.NullValue || b == types.NullValue {
		return types.NullValue
	}
	if comparer, ok := like(a, b).(traits.Comparer); ok {
		return comparer.Compare(like(b, a))
	}
	return types.NoSuchOverloadErr()
}

func empty(value ref.Val) ref.Val {
	if sized, ok := value.(traits.Sizer); ok {
		return sized.Size().Equal(types.IntZero)
	}
	return types.Bool(value == types.NullValue)
}

func contains(whole, part ref.Val) ref.Val {
	if container, ok := whole.(traits.Container); ok {
		return container.Contains(part)
	}
	return types.StringContains(whole, part)
}
