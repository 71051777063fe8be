package expr

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/parser"
)

var celParser struct {
	once   sync.Once
	parser *parser.Parser
}

func (e *Expr) readCEL() {
	celParser.once.Do(func() {
		// These options are constants, which the parser accepts.
		celParser.parser, _ = parser.NewParser(parser.Macros(parser.AllMacros...), parser.MaxRecursionDepth(maxDepth),
			parser.ErrorRecoveryLimit(1), parser.EnableHiddenAccumulatorName(true))
	})
	text, inserted := replaceKeywords(e.Text)
	source := common.NewTextSource(text)
	// cel-go counts characters, in the text that it was given.
	original := func(characters int32) int {
		runes := []rune(text)
		offset := len(string(runes[:max(0, min(int(characters), len(runes)))]))
		before, _ := slices.BinarySearch(inserted, offset)
		return offset - before
	}
	tree, problems := celParser.parser.Parse(source)
	if all := problems.GetErrors(); len(all) > 0 {
		at, _ := source.LocationOffset(all[0].Location)
		e.malformedCEL(original(at), all[0].Message)
		return
	}
	var reader celReader
	root := reader.lower(tree.Expr())
	switch {
	case reader.unknown != nil:
		call := reader.unknown.AsCall()
		at, _ := tree.SourceInfo().GetOffsetRange(reader.unknown.ID())
		start := strings.LastIndex(e.Text[:min(original(at.Start), len(e.Text))], call.FunctionName())
		e.malformed(start, fmt.Sprintf("CEL has no function %s that takes these arguments", call.FunctionName()))
	case reader.refusal != "":
		e.Opaque = reader.refusal
	default:
		e.accept(root, func() (evaluator, error) {
			return e.startCEL(withOneNumberType(tree), root.has(opLoop))
		})
	}
}

// malformedCEL replaces the messages of the generated parser, which list every token that it knows.
func (e *Expr) malformedCEL(offset int, message string) {
	if strings.Contains(message, "recursion") {
		e.Opaque = tooDeep
		return
	}
	if !strings.HasPrefix(message, "Syntax error") {
		e.malformed(offset, message)
		return
	}
	rest := strings.TrimSpace(e.Text[max(0, min(offset, len(e.Text))):])
	word, _, _ := strings.Cut(strings.ReplaceAll(rest, "\n", " "), " ")
	switch {
	case rest == "":
		message = endsTooEarly
	case word[0] == '=':
		message = "unexpected =; compare with =="
	case word == "and" || word == "or":
		message = fmt.Sprintf("unexpected %q; write %s", word, strings.ToUpper(word))
	case strings.Contains(message, "token recognition") && (word[0] == '"' || word[0] == '\''):
		message = "this string is not closed, or has a wrong escape"
	default:
		message = fmt.Sprintf("unexpected %.20q", word)
	}
	e.malformed(offset, message)
}

// celReader lowers a CEL syntax tree.
type celReader struct {
	locals  []string
	unknown ast.Expr // the first call of a function that does not exist
	refusal string
}

func (r *celReader) all(trees []ast.Expr) []*node {
	nodes := make([]*node, len(trees))
	for i, tree := range trees {
		nodes[i] = r.lower(tree)
	}
	return nodes
}

func (r *celReader) lower(tree ast.Expr) *node {
	switch tree.Kind() {
	case ast.LiteralKind:
		if value, err := fromCEL(tree.AsLiteral()); err == nil {
			return constant(value)
		}
		return apply(opFunction)
	case ast.IdentKind:
		if name := tree.AsIdent(); slices.Contains(r.locals, name) {
			return &node{op: opLocal, name: name}
		}
		return &node{op: opVariable, name: strings.TrimPrefix(tree.AsIdent(), ".")} // a leading dot names the outermost scope
	case ast.SelectKind:
		selected := field(r.lower(tree.AsSelect().Operand()), tree.AsSelect().FieldName())
		if tree.AsSelect().IsTestOnly() {
			return apply(opHas, selected)
		}
		return selected
	case ast.ListKind:
		return apply(opList, r.all(tree.AsList().Elements())...)
	case ast.MapKind:
		object := apply(opObject)
		for _, entry := range tree.AsMap().Entries() {
			object.args = append(object.args, r.lower(entry.AsMapEntry().Key()), r.lower(entry.AsMapEntry().Value()))
		}
		return object
	case ast.ComprehensionKind:
		loop := tree.AsComprehension()
		list := r.lower(loop.IterRange())
		r.locals = append(r.locals, loop.IterVar(), loop.AccuVar())
		body := r.lower(loop.LoopStep())
		r.locals = r.locals[:len(r.locals)-2]
		return &node{op: opLoop, name: loop.IterVar(), args: []*node{list, body}}
	case ast.CallKind:
		return r.call(tree)
	}
	r.refusal = "it builds a protocol buffer message"
	return constant(nil)
}

func (r *celReader) call(tree ast.Expr) *node {
	call := tree.AsCall()
	name, args := call.FunctionName(), r.all(call.Args())
	if call.IsMemberFunction() {
		args = slices.Insert(args, 0, r.lower(call.Target()))
	}
	switch name {
	case operators.Index:
		return index(args[0], args[1])
	case operators.In:
		return apply(opHolds, args[1], args[0])
	case "type":
		r.refusal = "it asks for a type, and all numbers have the same one here"
	case "matches":
		if len(args) == 2 && args[1].op != opConstant {
			r.refusal = "its pattern is not a constant"
		}
	}
	for _, f := range celFunctions() {
		if f.name == name && f.arity == len(args) {
			return &node{op: f.op, name: name, args: args}
		}
	}
	if r.unknown == nil && !isTimePart(name) && name != "type" {
		r.unknown = tree
	}
	return apply(opFunction, args...)
}

func isTimePart(name string) bool {
	return slices.Contains([]string{
		"getFullYear", "getMonth", "getDayOfYear", "getDayOfMonth", "getDate", "getDayOfWeek",
		"getHours", "getMinutes", "getSeconds", "getMilliseconds",
	}, name)
}

// withOneNumberType makes every number a double, so that numbers compare and add by value.
func withOneNumberType(tree *ast.AST) ast.Expr {
	factory, lastID := ast.NewExprFactory(), ast.MaxID(tree)
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		switch e.Kind() {
		case ast.LiteralKind:
			if t := e.AsLiteral().Type(); t == types.IntType || t == types.UintType {
				e.SetKindCase(factory.NewLiteral(e.ID(), e.AsLiteral().ConvertToType(types.DoubleType)))
			}
		case ast.CallKind:
			switch name := e.AsCall().FunctionName(); {
			case name == operators.Modulo:
				e.SetKindCase(factory.NewCall(e.ID(), fnRemainder, e.AsCall().Args()...))
			case name == "string":
				e.SetKindCase(factory.NewCall(e.ID(), fnString, e.AsCall().Args()...))
			case name == "size" || name == "int" || name == "uint" || isTimePart(name):
				lastID++
				whole := factory.NewUnspecifiedExpr(lastID)
				whole.SetKindCase(e)
				e.SetKindCase(factory.NewCall(e.ID(), "double", whole))
			}
		}
	}))
	return tree.Expr()
}
