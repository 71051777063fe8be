package expr

import "slices"

// node is an expression in a form that all the languages share.
type node struct {
	op       op
	name     string // of a variable, global, local, field or other function
	value    any    // of a constant
	args     []*node
	optional bool // a field, index or method that is reached through ?.
}

// op is the kind of a node. A method has its receiver as the first argument.
type op string

const (
	opConstant op = "constant"
	opVariable op = "variable"
	opGlobal   op = "global"
	opLocal    op = "local" // bound by a loop
	opField    op = "field"
	opIndex    op = "index" // by a value that is not a constant
	opList     op = "list"
	opObject   op = "object" // its arguments are the values
	opLoop     op = "loop"   // a CEL macro: name is the item; the arguments are the range and the body
	opChain    op = "chain"  // the extent of a JavaScript optional chain

	opNot      op = "!"
	opAnd      op = "&&"
	opOr       op = "||"
	opCoalesce op = "??"
	opIf       op = "?:"

	opEqual        op = "=="
	opNotEqual     op = "!="
	opSame         op = "==="
	opNotSame      op = "!=="
	opLess         op = "<"
	opLessEqual    op = "<="
	opGreater      op = ">"
	opGreaterEqual op = ">="

	opAdd       op = "+"
	opSubtract  op = "-"
	opMultiply  op = "*"
	opDivide    op = "/"
	opRemainder op = "%"
	opNegate    op = "negate"

	opHas        op = "has"
	opEmpty      op = "empty"
	opTypeOf     op = "typeof"
	opLength     op = "length"
	opContains   op = "contains" // the first argument, a string or a list, contains the second
	opHolds      op = "holds"    // the first argument, a list or an object, holds the second
	opStartsWith op = "startsWith"
	opEndsWith   op = "endsWith"
	opLower      op = "lower"
	opUpper      op = "upper"
	opTrim       op = "trim"
	opToString   op = "string"
	opToNumber   op = "number"
	opToBoolean  op = "boolean"
	opParse      op = "parse"
	opStringify  op = "stringify"
	opFunction   op = "function" // any other pure function
)

func constant(value any) *node { return &node{op: opConstant, value: value} }

func apply(o op, args ...*node) *node { return &node{op: o, args: args} }

func field(of *node, name string) *node { return &node{op: opField, name: name, args: []*node{of}} }

// index makes a field of an index that is a constant. The field's value keeps the key as it was typed.
func index(of, key *node) *node {
	if key.op == opConstant {
		switch key.value.(type) {
		case string, float64:
			n := field(of, plainText(key.value))
			n.value = key.value
			return n
		}
	}
	return apply(opIndex, of, key)
}

func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, arg := range n.args {
		arg.walk(visit)
	}
}

func (n *node) has(ops ...op) bool {
	return slices.Contains(ops, n.op) || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.has(ops...) })
}

// path splits `a.b.c` into its root and the names below. The root is nil if n is anything else.
func (n *node) path() (root *node, names []string) {
	switch n.op {
	case opVariable, opGlobal:
		return n, nil
	case opChain:
		return n.args[0].path()
	case opField:
		root, names = n.args[0].path()
		return root, append(names, n.name)
	}
	return nil, nil
}

func (o op) isEquality() bool {
	return o == opEqual || o == opNotEqual || o == opSame || o == opNotSame
}

func (o op) isOrder() bool {
	return o == opLess || o == opLessEqual || o == opGreater || o == opGreaterEqual
}

// mirrored gives the operator that says the same with its operands swapped.
func (o op) mirrored() op {
	switch o {
	case opLess:
		return opGreater
	case opLessEqual:
		return opGreaterEqual
	case opGreater:
		return opLess
	case opGreaterEqual:
		return opLessEqual
	}
	return o
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
