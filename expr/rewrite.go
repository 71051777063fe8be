package expr

import (
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
)

// rewriter turns the tree of a JUEL, FEEL or C# expression into CEL. The three differ from CEL,
// and from each other, in what they make of null.
type rewriter struct {
	dialect dialect
	factory ast.ExprFactory
	lastID  int64
}

func rewrite(root *node, d dialect) ast.Expr {
	r := rewriter{dialect: d, factory: ast.NewExprFactory()}
	return r.expression(root)
}

func (r *rewriter) id() int64 {
	r.lastID++
	return r.lastID
}

func (r *rewriter) call(name string, args ...ast.Expr) ast.Expr {
	return r.factory.NewCall(r.id(), name, args...)
}

func (r *rewriter) literal(value any) ast.Expr {
	return r.factory.NewLiteral(r.id(), types.DefaultTypeAdapter.NativeToValue(value))
}

func (r *rewriter) list(items ...ast.Expr) ast.Expr { return r.factory.NewList(r.id(), items, nil) }

func (r *rewriter) expression(n *node) ast.Expr {
	args := make([]ast.Expr, len(n.args))
	for i, arg := range n.args {
		args[i] = r.expression(arg)
	}
	switch n.op {
	case opConstant:
		return r.literal(n.value)
	case opVariable:
		return r.factory.NewIdent(r.id(), n.name)
	case opGlobal:
		return r.factory.NewIdent(r.id(), globalMark+n.name)
	case opList:
		return r.list(args...)
	case opField:
		key := n.value
		if key == nil {
			key = n.name
		}
		return r.call(fnOrNull, r.call(operators.Index, args[0], r.literal(key)))
	case opIndex:
		return r.call(fnOrNull, r.call(operators.Index, args...))
	}
	switch r.dialect {
	case feel: // what cannot be computed is null, and an "if" on null takes the else
		if n.op == opIf {
			args[0] = r.call(operators.Equals, args[0], r.literal(true))
		}
		return r.call(fnOrNull, r.operation(n.op, args))
	case juel:
		return r.coerced(n.op, args)
	}
	if n.op.isOrder() {
		return r.order(n.op, args)
	}
	return r.operation(n.op, args)
}

// coerced applies JUEL's conversions to the operands.
func (r *rewriter) coerced(o op, args []ast.Expr) ast.Expr {
	through := func(name string, args []ast.Expr) {
		for i, arg := range args {
			args[i] = r.call(name, arg)
		}
	}
	switch o {
	case opNot, opAnd, opOr:
		through(fnCondition, args)
	case opIf:
		through(fnCondition, args[:1])
	case opAdd, opSubtract, opMultiply, opDivide, opRemainder, opNegate:
		through(fnNumber, args)
	case opEqual:
		return r.call(fnEqual, args...)
	case opNotEqual:
		return r.call(operators.LogicalNot, r.call(fnEqual, args...))
	case opLess, opLessEqual, opGreater, opGreaterEqual:
		return r.order(o, args)
	}
	return r.operation(o, args)
}

// order makes a comparison that is false if either side is null.
func (r *rewriter) order(o op, args []ast.Expr) ast.Expr {
	signs := []ast.Expr{r.literal(1)}
	if o == opLess || o == opLessEqual {
		signs[0] = r.literal(-1)
	}
	if o == opLessEqual || o == opGreaterEqual {
		signs = append(signs, r.literal(0))
	}
	return r.call(operators.In, r.call(fnOrder, args...), r.list(signs...))
}

func (r *rewriter) operation(o op, args []ast.Expr) ast.Expr {
	switch o {
	case opSame:
		return r.call(operators.Equals, args...)
	case opNotSame:
		return r.call(operators.NotEquals, args...)
	case opLength:
		return r.call("double", r.call("size", args...))
	case opContains, opHolds:
		return r.call(fnContains, args...)
	case opRemainder:
		return r.call(fnRemainder, args...)
	case opEmpty:
		return r.call(fnEmpty, args...)
	case opLower:
		return r.call(fnLower, args...)
	case opUpper:
		return r.call(fnUpper, args...)
	}
	name := string(o)
	for _, f := range celFunctions() {
		if f.op == o {
			name = f.name
		}
	}
	return r.call(name, args...)
}
