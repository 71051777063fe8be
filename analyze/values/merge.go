package values

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"caselint/expr"
)

// Merge keeps one of each set of representatives that no expression tells apart: the first, which is in least doubt.
// It evaluates the expressions that read the variable, so it costs more than [Table.Of].
func (t *Table) Merge(name string, d Domain) Domain {
	if p := t.root.parts[name]; p != nil && p.copied {
		return d
	}
	d.Values = firstOfEach(d.Values, func(r Representative) string {
		var key strings.Builder
		for _, e := range t.readers[name] {
			key.WriteString(behaviour(e, name, r.Value))
			key.WriteByte(0)
		}
		return key.String()
	})
	return d
}

// behaviour is equal for two values of a variable only if an expression treats them alike.
func behaviour(e *expr.Expr, name string, value any) string {
	if len(e.Vars) == 1 && len(e.Globals) == 0 {
		result, err := e.Eval([]any{value}, nil)
		if err != nil {
			return "fails"
		}
		return asJSON(result)
	}
	// With other variables in play, only its own tests can be looked at.
	uses := slices.DeleteFunc(slices.Clone(e.Uses), func(use expr.Use) bool { return use.Var != name })
	return outcomes(uses, value)
}

// outcomes is equal for two values only if they pass the same tests.
// Where a test is more than a plain comparison, each value is taken to be unlike any other.
func outcomes(uses []expr.Use, value any) string {
	key := []byte(typeOf(value))
	for _, use := range uses {
		sign, ok := compare(value, use)
		switch {
		case use.Op == "" && !use.Result && !use.Inexact: // it is only copied
			continue
		case !ok:
			return "=" + asJSON(value)
		case use.Op == "<" || use.Op == ">=":
			key = strconv.AppendBool(key, sign < 0)
		case use.Op == ">" || use.Op == "<=":
			key = strconv.AppendBool(key, sign > 0)
		default:
			key = strconv.AppendBool(key, sign == 0)
		}
	}
	return string(key)
}

// compare orders a value against the constant of a plain test on the same type.
func compare(value any, use expr.Use) (sign int, ok bool) {
	if use.Inexact || use.Folded {
		return 0, false
	}
	comparison := use.HasConstant && (isEquality(use.Op) || isOrder(use.Op))
	switch value := value.(type) {
	case float64:
		constant, isNumber := use.Constant.(float64)
		if isEquality(use.Op) && use.HasConstant && use.Constant == nil {
			return 1, true
		}
		return cmp.Compare(value, constant), comparison && isNumber || use.Op == "truthy"
	case string:
		constant, isText := use.Constant.(string)
		return cmp.Compare(value, constant), len(use.Path) == 0 && use.Wants != "number" && (comparison && isText || use.Op == "truthy")
	}
	return 0, false
}

func firstOfEach[T any](all []T, key func(T) string) []T {
	seen := map[string]bool{}
	var kept []T
	for _, item := range all {
		if k := key(item); !seen[k] {
			seen[k] = true
			kept = append(kept, item)
		}
	}
	return kept
}

// distinct drops repeated values. Of two that are equal it keeps the one in less doubt.
func distinct(all []Representative) []Representative {
	sortByDoubt(all)
	return firstOfEach(all, func(r Representative) string { return asJSON(r.Value) })
}

func sortByDoubt(all []Representative) {
	slices.SortStableFunc(all, func(a, b Representative) int { return min(len(a.Assumes), 1) - min(len(b.Assumes), 1) })
}
