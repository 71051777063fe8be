package expr

import (
	"fmt"
	"math"
	"strconv"
)

// truthy is JavaScript's reading of a value as a condition.
func truthy(value any) bool {
	if number, ok := value.(float64); ok {
		return number != 0 && !math.IsNaN(number)
	}
	switch value := value.(type) {
	case bool:
		return value
	case string:
		return value != ""
	}
	return value != nil
}

func plainText(value any) string {
	if number, ok := value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(value)
}

// describe names a value in an error message.
func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return fmt.Sprintf("%.40q", value)
	case []any:
		return "a list"
	case map[string]any:
		return "an object"
	}
	return plainText(value)
}

// direct returns an evaluator for a constant or a plain lookup, which needs no engine, and nil for anything else.
func (e *Expr) direct(root *node) evaluator {
	if root.op == opConstant {
		return func([]any, map[string]any) (any, error) { return root.value, nil }
	}
	start, names := root.path()
	if start == nil || len(names) > 0 && (e.JavaScript || e.language == CEL) { // there a missing object is a fault
		return nil
	}
	return func(vars []any, globals map[string]any) (any, error) {
		if start.op == opGlobal {
			return lookUp(global(globals, start.name), names), nil
		}
		return lookUp(vars[0], names), nil
	}
}

func global(globals map[string]any, name string) any {
	if value := globals[name]; value != nil {
		return value
	}
	return map[string]any{}
}

// lookUp follows a path of keys and list positions. What is not there is null.
func lookUp(value any, path []string) any {
	for _, name := range path {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[name]
		case []any:
			i, err := strconv.Atoi(name)
			if err != nil || i < 0 || i >= len(parent) {
				return nil
			}
			value = parent[i]
		default:
			return nil
		}
	}
	return value
}
