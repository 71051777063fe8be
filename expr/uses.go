package expr

import (
	"cmp"
	"math"
	"slices"
)

// maxAlternatives bounds the operands that are followed through one operator, as they multiply.
const maxAlternatives = 32

// operand is one thing that a node's value can be: a constant, a function of one place, or unknown.
type operand struct {
	use     Use // with a Var if it comes from a place, with a Constant if it is one
	unknown bool
}

func (o operand) isPlace() bool { return o.use.Var != "" }

func (o operand) number() (float64, bool) {
	number, ok := o.use.Constant.(float64)
	return number, ok
}

func constants(values ...any) []operand {
	all := make([]operand, len(values))
	for i, value := range values {
		all[i].use = Use{Constant: value, HasConstant: true}
	}
	return all
}

func unknown() []operand { return []operand{{unknown: true}} }

// tracer follows values from the variables to the tests that they meet.
type tracer struct {
	javaScript bool
	uses       []Use
	locals     map[string][]operand
}

func usesOf(root *node, javaScript bool) []Use {
	t := tracer{javaScript: javaScript}
	for _, o := range t.trace(root) {
		if o.isPlace() {
			o.use.Result = true
			t.uses = append(t.uses, o.use)
		}
	}
	return t.uses
}

func (t *tracer) trace(n *node) []operand {
	all := t.operands(n)
	if len(all) > maxAlternatives {
		t.lose(all)
		return unknown()
	}
	return all
}

func (t *tracer) operands(n *node) []operand {
	switch n.op {
	case opConstant:
		return constants(n.value)
	case opVariable:
		return []operand{{use: Use{Var: n.name, Scale: 1}}}
	case opLocal:
		return slices.Clone(t.locals[n.name])
	case opChain:
		return t.trace(n.args[0])
	case opField:
		return descend(t.trace(n.args[0]), n.name)
	case opLength:
		return descend(t.trace(n.args[0]), Length)
	case opParse:
		return descend(t.trace(n.args[0]), Parsed)
	case opLower, opUpper, opTrim, opToString, opToNumber:
		return convert(t.trace(n.args[0]), n.op)
	case opNegate:
		return combine(opMultiply, t.trace(n.args[0]), constants(-1.0))
	case opAdd, opSubtract, opMultiply, opDivide, opRemainder:
		return combine(n.op, t.trace(n.args[0]), t.trace(n.args[1]))
	case opAnd, opOr, opCoalesce, opIf:
		return t.choice(n)
	case opLoop:
		return t.loop(n)
	}
	if t.test(n) {
		return constants(true, false)
	}
	// Whatever else reads its arguments in a way that is not followed. They go on, to pick up hints.
	all := unknown()
	for _, arg := range n.args {
		all = append(all, blur(t.trace(arg), wantedBy(n))...)
	}
	if n.name == "timestamp" || n.name == "duration" {
		for i := range all {
			all[i].use.Format = cmp.Or(all[i].use.Format, n.name)
		}
	}
	return all
}

func wantedBy(n *node) string {
	switch n.name {
	case "matches", "timestamp", "duration":
		return "string"
	case "int", "uint", "parseInt", "parseFloat", "Math":
		return "number"
	}
	return ""
}

func (t *tracer) choice(n *node) []operand {
	first := t.trace(n.args[0])
	if n.op != opCoalesce {
		t.record(first, Use{Op: "truthy"})
	}
	second := t.trace(n.args[1])
	switch {
	case n.op == opIf:
		return append(second, t.trace(n.args[2])...)
	case !t.javaScript:
		t.record(second, Use{Op: "truthy"})
		return constants(true, false)
	case n.op == opAnd: // the first operand is the result only when it is falsy
		return mergeBooleans(append(constants(false), second...))
	}
	return mergeBooleans(append(first, second...))
}

// mergeBooleans keeps a long chain of && and || from piling up copies of true and false.
func mergeBooleans(all []operand) []operand {
	seen := map[bool]bool{}
	return slices.DeleteFunc(all, func(o operand) bool {
		value, ok := o.use.Constant.(bool)
		if !ok || seen[value] {
			return ok
		}
		seen[value] = true
		return false
	})
}

// loop reads the body of a macro as a test of the list's first item, which makes a fair sample.
func (t *tracer) loop(n *node) []operand {
	list := t.trace(n.args[0])
	t.record(blur(descend(slices.Clone(list), Length), ""), Use{Op: ">", Constant: 0.0, HasConstant: true})
	if t.locals == nil {
		t.locals = map[string][]operand{}
	}
	outer := t.locals[n.name]
	t.locals[n.name] = descend(list, "0")
	t.lose(t.trace(n.args[1]))
	t.locals[n.name] = outer
	return unknown()
}

// descend goes from each place to a part of it.
func descend(all []operand, step string) []operand {
	for i, o := range all {
		switch {
		case !o.isPlace():
			// The fallback of `(x || {}).f` or `(x || "").length` has no say in how x is cut.
			all[i] = operand{unknown: true}
		case !o.use.Inexact:
			all[i].use = Use{Var: o.use.Var, Path: append(slices.Clip(o.use.Path), step), Scale: 1, Inexact: o.use.Folded}
		}
	}
	return all
}

func convert(all []operand, by op) []operand {
	for i, o := range all {
		if !o.isPlace() {
			all[i] = operand{unknown: true}
			continue
		}
		use := &all[i].use
		use.Folded = use.Folded || by == opLower || by == opUpper || by == opTrim
		use.Inexact = use.Inexact || use.Wants == "number" && by != opToNumber
		if use.Wants == "" && by == opToNumber {
			use.Wants = "number"
		} else if use.Wants == "" {
			use.Wants = "string"
		}
	}
	return all
}

// blur keeps the places among the operands, and marks them as inexact.
func blur(all []operand, wants string) []operand {
	var places []operand
	for _, o := range all {
		if o.isPlace() {
			o.use.Inexact, o.use.Scale, o.use.Offset = true, 1, 0
			if o.use.Wants == "" {
				o.use.Wants = wants
			}
			places = append(places, o)
		}
	}
	return places
}

// combine follows arithmetic: exactly where one side is a number and the operation is linear, else as a blur.
func combine(o op, left, right []operand) []operand {
	var all []operand
	for _, a := range left {
		for _, b := range right {
			result, ok := linear(o, a, b)
			if !ok {
				noteDivision(o, left, right)
				both, wants := slices.Concat(left, right), "number"
				if o == opAdd && slices.ContainsFunc(both, isText) {
					wants = "string"
				}
				return append(blur(both, wants), operand{unknown: true, use: Use{Wants: wants}})
			}
			all = append(all, result)
		}
	}
	return all
}

// noteDivision marks the operands of a division that is not followed exactly with what is known of it.
func noteDivision(o op, left, right []operand) {
	for i := range left {
		for j, by := range right {
			number, isNumber := by.number()
			switch {
			case o == opDivide && by.isPlace():
				left[i].use.Dividend, right[j].use.Divisor = true, true
			case o == opRemainder && isNumber:
				left[i].use.Modulus = math.Abs(number)
			}
		}
	}
}

func isText(o operand) bool {
	_, ok := o.use.Constant.(string)
	return ok || o.use.Wants == "string"
}

// line is scale × x + offset. A number is a line with no slope.
type line struct{ scale, offset float64 }

func (o operand) line() (line, bool) {
	if number, ok := o.number(); ok {
		return line{0, number}, true
	}
	return line{o.use.Scale, o.use.Offset}, o.isPlace() && o.use.Wants != "string"
}

func linear(o op, a, b operand) (operand, bool) {
	p, okA := a.line()
	q, okB := b.line()
	if !okA || !okB || a.isPlace() && b.isPlace() {
		return operand{}, false
	}
	var r line
	switch {
	case o == opAdd:
		r = line{p.scale + q.scale, p.offset + q.offset}
	case o == opSubtract:
		r = line{p.scale - q.scale, p.offset - q.offset}
	case o == opMultiply:
		r = line{p.scale*q.offset + q.scale*p.offset, p.offset * q.offset}
	case o == opDivide && !b.isPlace():
		r = line{p.scale / q.offset, p.offset / q.offset}
	default:
		return operand{}, false
	}
	if sum := r.scale + r.offset; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return operand{}, false
	}
	if b.isPlace() {
		a = b
	}
	if !a.isPlace() {
		return constants(r.offset)[0], true
	}
	a.use.Scale, a.use.Offset, a.use.Wants = r.scale, r.offset, "number"
	return a, r.scale != 0
}
