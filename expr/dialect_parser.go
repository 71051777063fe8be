package expr

import (
	"math"
	"slices"
	"strconv"
)

// How tightly operators bind.
const (
	bindOr = iota + 1
	bindAnd
	bindEquality
	bindOrder
	bindSum
	bindProduct
	bindPrefix
)

// dialectParser reads the comparisons, logic and arithmetic of JUEL, FEEL and C# by precedence climbing.
type dialectParser struct {
	scanner
	dialect  dialect
	depth    int
	failed   bool
	cutShort bool // it failed because the text ended
	bareName bool // C# named something that is not a root
}

func (p *dialectParser) parse() *node {
	p.next()
	root := p.expression()
	if start, _ := root.path(); p.token != "" || p.bareName && start == nil {
		p.failed = true
	}
	return root
}

// fail ends the parse: with no tokens left, every caller returns.
func (p *dialectParser) fail() *node {
	p.failed, p.scanner = true, scanner{}
	return constant(nil)
}

func (p *dialectParser) unexpected() *node {
	p.cutShort = p.cutShort || !p.failed && p.token == ""
	return p.fail()
}

func (p *dialectParser) expect(token string) {
	if !p.take(token) {
		p.unexpected()
	}
}

func (p *dialectParser) expression() *node {
	if p.depth++; p.depth > maxDepth {
		return p.fail()
	}
	defer func() { p.depth-- }()
	if p.dialect == feel && p.take("if") {
		test := p.expression()
		p.expect("then")
		yes := p.expression()
		p.expect("else")
		return apply(opIf, test, yes, p.expression())
	}
	test := p.binary(bindOr)
	if p.dialect == feel || !p.take("?") {
		return test
	}
	yes := p.expression()
	p.expect(":")
	return apply(opIf, test, yes, p.expression())
}

func (p *dialectParser) binary(loosest int) *node {
	left := p.prefix()
	for {
		if p.dialect == feel && loosest <= bindOrder && (p.token == "between" || p.token == "in") {
			left = p.feelTest(left)
			continue
		}
		o, binding := p.dialect.infix(p.token)
		if binding < loosest {
			return left
		}
		p.next()
		left = apply(o, left, p.binary(binding+1))
	}
}

// feelTest reads `between 1 and 5`, `in [1..5]`, `in (1, 2)` and `in [1, 2]`.
func (p *dialectParser) feelTest(subject *node) *node {
	if start, _ := subject.path(); start == nil { // it is used twice, which must not nest
		return p.fail()
	}
	if p.take("between") {
		low := p.binary(bindSum)
		p.expect("and")
		return apply(opAnd, apply(opGreaterEqual, subject, low), apply(opLessEqual, subject, p.binary(bindSum)))
	}
	p.next()
	above, closer := opGreaterEqual, "]"
	if p.take("(") {
		above, closer = opGreater, ")"
	} else if !p.take("[") {
		return p.fail()
	}
	items := []*node{p.binary(bindSum)}
	if p.take("..") {
		high, below := p.binary(bindSum), opLess
		if p.take("]") {
			below = opLessEqual
		} else if !p.take(")") {
			return p.fail()
		}
		return apply(opAnd, apply(above, subject, items[0]), apply(below, subject, high))
	}
	for p.take(",") {
		items = append(items, p.binary(bindSum))
	}
	if !p.take(closer) || !every(items, func(n *node) bool { return !n.has(opVariable) }) { // a variable could be a list
		return p.fail()
	}
	return apply(opHolds, apply(opList, items...), subject)
}

func (p *dialectParser) prefix() *node {
	switch {
	case p.take("-"):
		return apply(opNegate, p.binary(bindPrefix))
	case p.dialect != feel && p.take("!"), p.dialect == juel && p.take("not"):
		return apply(opNot, p.binary(bindPrefix))
	case p.dialect == juel && p.take("empty"):
		return apply(opEmpty, p.binary(bindPrefix))
	}
	n := p.primary()
	for {
		switch {
		case p.take("."):
			n = p.member(n)
		case p.take("["):
			n = p.subscript(n)
		default:
			return n
		}
	}
}

func (p *dialectParser) name() string {
	name := p.token
	if !isName(name) {
		p.unexpected()
	}
	p.next()
	return name
}

func (p *dialectParser) member(of *node) *node {
	name := p.name()
	switch {
	case p.dialect != feel && p.take("("):
		args := p.items(")")
		if p.dialect == juel && of.op == opVariable && of.name == "execution" && name == "getVariable" && len(args) == 1 {
			if variable, _ := args[0].value.(string); args[0].op == opConstant && isName(variable) {
				return &node{op: opVariable, name: variable}
			}
		}
		return p.known(name, append([]*node{of}, args...))
	case p.dialect == csharp && (name == "Count" || name == "Length") && !of.has(opGlobal):
		return apply(opLength, of)
	}
	return field(of, name)
}

func (p *dialectParser) subscript(of *node) *node {
	key := p.expression()
	if p.dialect == feel {
		// Lists count from 1. Any other subscript is a filter, or the end of a range.
		position, _ := key.value.(float64)
		if key.op != opConstant || position < 1 || position != math.Trunc(position) {
			return p.fail()
		}
		key = constant(position - 1)
	}
	p.expect("]")
	return index(of, key)
}

func (p *dialectParser) known(name string, args []*node) *node {
	if n := p.dialect.call(name, args); n != nil {
		return n
	}
	return p.fail()
}

func (p *dialectParser) items(closer string) []*node {
	var items []*node
	for !p.failed && !p.take(closer) {
		if len(items) > 0 {
			p.expect(",")
		}
		items = append(items, p.expression())
	}
	return items
}

func (p *dialectParser) primary() *node {
	token := p.token
	if token == "" {
		return p.unexpected()
	}
	p.next()
	switch {
	case token == "(":
		inner := p.expression()
		p.expect(")")
		return inner
	case token == "[" && p.dialect != csharp:
		return apply(opList, p.items("]")...)
	case token == "true", token == "false":
		return constant(token == "true")
	case token == "null":
		return constant(nil)
	case isDigit(token[0]):
		if number, err := strconv.ParseFloat(token, 64); err == nil {
			return constant(number)
		}
	case token[0] == '"', token[0] == '\'' && p.dialect == juel:
		if text, ok := unquote(token); ok {
			return constant(text)
		}
	case isName(token):
		return p.named(token)
	}
	return p.fail()
}

func (p *dialectParser) named(name string) *node {
	if _, binding := p.dialect.infix(name); binding > 0 {
		return p.fail()
	}
	switch {
	case p.dialect == feel:
		if slices.Contains([]string{"contains", "with", "length", "case"}, p.token) {
			name += " " + p.name()
			if p.token != "(" {
				return p.fail()
			}
		}
		if p.take("(") {
			return p.known(name, p.items(")"))
		}
	case p.dialect == csharp && name == "vars":
		p.expect(".")
		name = p.name()
	case p.dialect == csharp && isGlobal(name) && name != "response":
		return &node{op: opGlobal, name: name}
	case p.dialect == csharp: // as the source of an output, `=Amount` is a field of the result
		p.bareName = true
		return field(&node{op: opGlobal, name: "result"}, name)
	}
	return &node{op: opVariable, name: name}
}
