package expr

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// allowList lowers the JavaScript that is safe to run on a stranger's file, and refuses the rest.
//
// What it lets through has no loop, no function of its own and no assignment. Variables hold only data,
// so the only code that can run is the built-in functions named here, each linear in its arguments.
type allowList struct {
	refusal string // the first reason
	stray   string // the first unknown name
}

func (a *allowList) refuse(reason string) *node {
	a.refusal = cmp.Or(a.refusal, reason)
	return constant(nil)
}

func (a *allowList) all(trees []ast.Expression) []*node {
	nodes := make([]*node, len(trees))
	for i, tree := range trees {
		nodes[i] = a.lower(tree)
	}
	return nodes
}

func (a *allowList) lower(tree ast.Expression) *node {
	if name, ok := variableOf(tree); ok {
		return &node{op: opVariable, name: name}
	}
	switch tree := tree.(type) {
	case *ast.Identifier:
		return a.identifier(tree.Name.String())
	case *ast.OptionalChain:
		return apply(opChain, a.lower(tree.Expression))
	case *ast.DotExpression:
		return a.member(tree.Left, constant(tree.Identifier.Name.String()))
	case *ast.BracketExpression:
		return a.member(tree.Left, a.lower(tree.Member))
	case *ast.CallExpression:
		return a.call(tree)
	case *ast.UnaryExpression:
		return a.unary(tree)
	case *ast.BinaryExpression:
		return a.binary(tree)
	case *ast.ConditionalExpression:
		return apply(opIf, a.lower(tree.Test), a.lower(tree.Consequent), a.lower(tree.Alternate))
	case *ast.NewExpression:
		return a.refuse("it makes an object with new")
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return a.refuse("it defines a function")
	case *ast.RegExpLiteral:
		return a.refuse("it uses a regular expression")
	}
	return a.literal(tree)
}

func (a *allowList) literal(tree ast.Expression) *node {
	switch tree := tree.(type) {
	case *ast.NullLiteral:
		return constant(nil)
	case *ast.BooleanLiteral:
		return constant(tree.Value)
	case *ast.StringLiteral:
		return constant(tree.Value.String())
	case *ast.NumberLiteral:
		switch number := tree.Value.(type) {
		case int64:
			return constant(float64(number))
		case float64:
			return constant(number)
		}
	case *ast.ArrayLiteral:
		return apply(opList, a.all(tree.Value)...)
	case *ast.ObjectLiteral:
		return a.object(tree)
	case *ast.TemplateLiteral:
		if tree.Tag == nil {
			text := constant(tree.Elements[0].Parsed.String())
			for i, part := range tree.Expressions {
				text = apply(opAdd, apply(opAdd, text, a.lower(part)), constant(tree.Elements[i+1].Parsed.String()))
			}
			return text
		}
	}
	return a.refuse("it uses JavaScript beyond comparisons, logic and arithmetic")
}

func (a *allowList) identifier(name string) *node {
	switch {
	case name == "undefined":
		return constant(nil)
	case name == "vars":
		return a.refuse("it does not name the variable that it reads")
	case isGlobal(name):
		return &node{op: opGlobal, name: name}
	}
	a.stray = cmp.Or(a.stray, name)
	return a.refuse("it reads " + name + ", which is not a variable")
}

func (a *allowList) member(of ast.Expression, key *node) *node {
	of, optional := withoutOptional(of)
	n := index(a.lower(of), key)
	if n.op == opField && n.name == "length" {
		n.op = opLength
	}
	n.optional = optional
	return n
}

// object refuses the keys by which a literal could get some other built-in function called,
// as in ({trim: "".repeat}).trim(1e9).
func (a *allowList) object(tree *ast.ObjectLiteral) *node {
	n := apply(opObject)
	for _, property := range tree.Value {
		keyed, ok := property.(*ast.PropertyKeyed)
		if !ok || keyed.Computed || keyed.Kind != ast.PropertyKindValue {
			return a.refuse("it builds an object from more than plain keys and values")
		}
		key := plainText(a.literal(keyed.Key).value)
		if _, _, callable := method(key); callable || slices.Contains([]string{"__proto__", "valueOf", "toJSON"}, key) {
			return a.refuse("it gives an object the key " + key)
		}
		n.args = append(n.args, a.lower(keyed.Value))
	}
	return n
}

func (a *allowList) unary(tree *ast.UnaryExpression) *node {
	operand := a.lower(tree.Operand)
	switch tree.Operator {
	case token.NOT:
		return apply(opNot, operand)
	case token.MINUS:
		return apply(opNegate, operand)
	case token.PLUS:
		return apply(opToNumber, operand)
	case token.TYPEOF:
		return apply(opTypeOf, operand)
	}
	return a.refuse("it uses the operator " + tree.Operator.String())
}

func (a *allowList) binary(tree *ast.BinaryExpression) *node {
	o := op(tree.Operator.String())
	if o.isEquality() || o.isOrder() ||
		slices.Contains([]op{opAnd, opOr, opCoalesce, opAdd, opSubtract, opMultiply, opDivide, opRemainder}, o) {
		return apply(o, a.lower(tree.Left), a.lower(tree.Right))
	}
	return a.refuse("it uses the operator " + string(o))
}

// method gives the operation of an allowed method, and the number of its arguments.
func method(name string) (o op, arity int, ok bool) {
	switch name {
	case "trim":
		return opTrim, 0, true
	case "toLowerCase":
		return opLower, 0, true
	case "toUpperCase":
		return opUpper, 0, true
	case "toString":
		return opToString, 0, true
	case "includes":
		return opContains, 1, true
	case "startsWith", "endsWith":
		return op(name), 1, true
	}
	return "", 0, false
}

// function lowers a call of an allowed global function, or returns nil.
func function(owner, name string, args []*node) *node {
	switch {
	case len(args) == 0:
		return nil
	case owner == "Math" && slices.Contains([]string{"abs", "ceil", "floor", "round", "trunc", "min", "max"}, name):
		return &node{op: opFunction, name: owner, args: args}
	case owner == "" && (name == "parseInt" || name == "parseFloat" || name == "isNaN"), owner == "Array" && name == "isArray":
		return &node{op: opFunction, name: name, args: args}
	case len(args) > 1: // a second argument of the JSON functions would be called
		return nil
	case owner == "JSON" && (name == "parse" || name == "stringify"):
		return apply(op(name), args...)
	case owner == "" && name == "String":
		return apply(opToString, args...)
	case owner == "" && name == "Number":
		return apply(opToNumber, args...)
	case owner == "" && name == "Boolean":
		return apply(opToBoolean, args...)
	}
	return nil
}

func (a *allowList) call(tree *ast.CallExpression) *node {
	var owner, name string
	var receiver ast.Expression
	switch callee := tree.Callee.(type) {
	case *ast.Identifier:
		name = callee.Name.String()
	case *ast.DotExpression:
		receiver, _ = withoutOptional(callee.Left)
		name, owner = callee.Identifier.Name.String(), "?"
		if root, ok := receiver.(*ast.Identifier); ok {
			owner = root.Name.String()
		}
	default:
		return a.refuse("it calls a function of its own")
	}
	var inner allowList // the call is the better reason to give, if it is refused too
	args := inner.all(tree.ArgumentList)
	n := function(owner, name, args)
	if o, arity, ok := method(name); ok && receiver != nil && len(args) == arity {
		n = apply(o, append([]*node{a.lower(receiver)}, args...)...)
		if o == opToString { // unlike String(x) it throws on null
			n.name = name
		}
	}
	if n == nil {
		return a.refuse("it calls " + name)
	}
	a.refusal = cmp.Or(a.refusal, inner.refusal)
	return n
}
