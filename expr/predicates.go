package expr

import "slices"

// test records the uses of a node that gives a boolean. It reports false for any other node.
func (t *tracer) test(n *node) bool {
	switch n.op {
	case opNot, opToBoolean:
		t.record(t.trace(n.args[0]), Use{Op: "truthy"})
	case opHas:
		t.record(t.trace(n.args[0]), Use{Op: "has"})
	case opEmpty:
		t.compare(opEqual, descend(t.trace(n.args[0]), Length), constants(0.0))
	case opContains, opHolds, opStartsWith, opEndsWith:
		t.membership(n)
	default:
		if !n.op.isEquality() && !n.op.isOrder() {
			return false
		}
		t.comparison(n)
	}
	return true
}

func (t *tracer) comparison(n *node) {
	for i, side := range n.args {
		if other := n.args[1-i]; side.op == opTypeOf && other.op == opConstant {
			t.record(t.trace(side.args[0]), Use{Op: "typeof", Constant: other.value, HasConstant: true})
			return
		}
	}
	t.compare(n.op, t.trace(n.args[0]), t.trace(n.args[1]))
}

func (t *tracer) membership(n *node) {
	whole, part := n.args[0], t.trace(n.args[1])
	if whole.op == opList && (n.op == opContains || n.op == opHolds) {
		equal := opEqual
		if t.javaScript {
			equal = opSame
		}
		for _, item := range whole.args {
			t.compare(equal, part, t.trace(item))
		}
		return
	}
	test := Use{Op: string(n.op), Wants: "string"}
	switch n.op {
	case opHolds:
		test = Use{Op: string(opContains), Wants: "list"}
	case opContains:
		test.Wants = "" // either will do
	}
	wholes := t.trace(whole)
	for _, p := range part {
		test.Constant, test.HasConstant, test.Inexact = p.use.Constant, p.use.HasConstant, !p.use.HasConstant
		t.record(wholes, test)
	}
	t.lose(blur(part, "string"))
}

func (t *tracer) compare(o op, left, right []operand) {
	for _, a := range left {
		for _, b := range right {
			t.compareOne(o, a, b)
			t.compareOne(o.mirrored(), b, a)
		}
	}
}

// compareOne records `a o b` from the side of a, solved for a's place.
func (t *tracer) compareOne(o op, a, b operand) {
	if !a.isPlace() {
		return
	}
	use := a.use
	if use.Scale < 0 {
		o = o.mirrored()
	}
	use.Op, use.Scale, use.Offset = string(o), 0, 0
	switch number, isNumber := b.number(); {
	case isNumber:
		use.Constant, use.HasConstant = (number-a.use.Offset)/a.use.Scale+0, true
	case b.use.HasConstant:
		use.Constant, use.HasConstant = b.use.Constant, true
		use.Inexact = use.Inexact || a.use.Scale != 1 || a.use.Offset != 0
	case b.isPlace():
		use.Other = &Place{b.use.Var, b.use.Path}
		use.Scale, use.Offset = b.use.Scale/a.use.Scale, (b.use.Offset-a.use.Offset)/a.use.Scale
		use.Inexact = use.Inexact || b.use.Inexact
	default:
		use.Inexact = true
	}
	t.uses = append(t.uses, use)
}

// record notes that each place among the operands meets a test.
func (t *tracer) record(all []operand, test Use) {
	for _, o := range all {
		if !o.isPlace() {
			continue
		}
		if test.Op == "truthy" && o.use.Offset != 0 {
			t.compareOne(opNotSame, o, constants(0.0)[0])
			continue
		}
		use := test
		use.Var, use.Path, use.Folded = o.use.Var, slices.Clip(o.use.Path), o.use.Folded
		use.Inexact, use.Format, use.Modulus = use.Inexact || o.use.Inexact, o.use.Format, o.use.Modulus
		if o.use.Wants != "" {
			use.Wants = o.use.Wants
		}
		t.uses = append(t.uses, use)
	}
}

// lose notes that the places are read in a way that is followed no further.
func (t *tracer) lose(all []operand) { t.record(all, Use{Inexact: true}) }
