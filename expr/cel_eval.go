package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
)

// globalMark starts the CEL name of a Maestro global, to keep it apart from a variable of the same name.
const globalMark = "@"

// activation gives CEL the values of one evaluation.
type activation struct {
	names   []string
	values  []any
	globals map[string]any
}

func (a *activation) ResolveName(name string) (any, bool) {
	if i := slices.Index(a.names, name); i >= 0 {
		if unknown, ok := a.values[i].(watched); ok {
			unknown.read()
			return types.NullValue, true
		}
		if a.values[i] == nil {
			return types.NullValue, true
		}
		return a.values[i], true
	}
	if name, ok := strings.CutPrefix(name, globalMark); ok && isGlobal(name) {
		return global(a.globals, name), true
	}
	return nil, false
}

func (*activation) Parent() interpreter.Activation { return nil }

// startCEL plans a tree without checking types, which are not declared. Only a loop needs its cost counted.
func (e *Expr) startCEL(tree ast.Expr, loops bool) (evaluator, error) {
	env, err := celEnvironment()
	if err != nil {
		return nil, err
	}
	var options []cel.ProgramOption
	if loops {
		options = append(options, cel.CostTracking(costBySize{}), cel.CostLimit(maxLoopCost))
	}
	program, err := env.PlanProgram(ast.NewAST(tree, ast.NewSourceInfo(nil)), options...)
	if err != nil {
		return nil, err
	}
	return func(vars []any, globals map[string]any) (any, error) {
		value, _, err := program.Eval(&activation{e.Vars, vars, globals})
		if err != nil {
			return nil, e.explain(err, vars)
		}
		return fromCEL(value)
	}, nil
}

// costBySize charges a call for the size of its arguments. Without types, cel-go would charge one for any.
type costBySize struct{}

func (costBySize) CallCost(_, _ string, args []ref.Val, _ ref.Val) *uint64 {
	cost := uint64(1)
	for _, arg := range args {
		switch arg := arg.(type) {
		case types.String:
			cost += uint64(len(arg) / 16)
		case traits.MutableLister: // the result of a macro, which grows in place
		case traits.Sizer:
			size, _ := arg.Size().(types.Int)
			cost += uint64(size)
		}
	}
	return &cost
}

// explain says what "no such overload" means: a value has the wrong type, most often because it is null.
func (e *Expr) explain(err error, vars []any) error {
	message := err.Error()
	if !strings.Contains(message, "no such overload") && !strings.Contains(message, "no such key") {
		return err
	}
	held := make([]string, len(e.Vars))
	for i, name := range e.Vars {
		held[i] = name + " is " + describe(vars[i])
	}
	cause := "an operation does not apply to its values"
	if key, ok := strings.CutPrefix(message, "no such key: "); ok {
		cause = "there is no property " + key
	}
	if len(held) == 0 {
		return errors.New(cause)
	}
	return fmt.Errorf("%s (%s)", cause, strings.Join(held, ", "))
}

func fromCEL(value ref.Val) (any, error) {
	switch value := value.(type) {
	case types.Null:
		return nil, nil
	case types.Bool:
		return bool(value), nil
	case types.String:
		return string(value), nil
	case types.Double:
		return float64(value), nil
	case types.Int:
		return float64(value), nil
	case types.Uint:
		return float64(value), nil
	case types.Timestamp:
		return value.UTC().Format(time.RFC3339Nano), nil
	case traits.Lister:
		list := []any{}
		for it := value.Iterator(); it.HasNext() == types.True; {
			item, err := fromCEL(it.Next())
			if err != nil {
				return nil, err
			}
			list = append(list, item)
		}
		return list, nil
	case traits.Mapper:
		object := map[string]any{}
		for it := value.Iterator(); it.HasNext() == types.True; {
			key := it.Next()
			item, err := fromCEL(value.Get(key))
			if err != nil {
				return nil, err
			}
			object[plainText(key.Value())] = item
		}
		return object, nil
	}
	return nil, fmt.Errorf("a variable cannot hold a value of type %s", value.Type().TypeName())
}
