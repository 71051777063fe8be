package expr

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/token"
)

const javaScriptPrefix = "=js:"

// isGlobal reports whether Maestro gives expressions a root of that name, beside vars.
func isGlobal(name string) bool {
	return slices.Contains([]string{"metadata", "result", "iterator", "bindings", "Error", "response"}, name)
}

// javaScript is the text after the prefix, without the semicolon that people often end it with.
func (e *Expr) javaScript() string {
	return strings.TrimRight(e.Text[len(javaScriptPrefix):], "; \t\r\n")
}

func (e *Expr) readJavaScript() {
	e.JavaScript = true
	tree := e.javaScriptTree()
	if tree == nil {
		return
	}
	var allow allowList
	root := allow.lower(tree)
	e.Stray = allow.stray
	if e.Opaque = allow.refusal; e.Opaque != "" {
		e.survey(reflect.ValueOf(tree), false)
		return
	}
	e.accept(root, e.startJavaScript)
}

func (e *Expr) javaScriptTree() ast.Expression {
	body := e.javaScript()
	if strings.TrimSpace(body) == "" {
		e.malformed(len(e.Text), "there is no expression after "+javaScriptPrefix)
		return nil
	}
	// Parentheses keep {…} from being read as a block.
	program, err := parseJavaScript("(" + body + "\n)")
	if list := (parser.ErrorList{}); errors.As(err, &list) && len(list) > 0 {
		offset := list[0].Offset - 1
		message := strings.ToLower(list[0].Message[:1]) + list[0].Message[1:]
		if offset >= len(body) {
			offset, message = len(body), endsTooEarly
		}
		e.malformed(len(javaScriptPrefix)+offset, strings.Replace(message, "token ILLEGAL", "character, or a string that is not closed", 1))
		return nil
	}
	if err == nil && len(program.Body) == 1 {
		if statement, ok := program.Body[0].(*ast.ExpressionStatement); ok && isBalanced(body) {
			return statement.Expression
		}
	}
	e.malformed(len(javaScriptPrefix), "this is not one expression; check its parentheses")
	return nil
}

// isBalanced tells `a) || (b`, which parses only by closing the parentheses put around it, from an expression.
func isBalanced(body string) bool {
	if !strings.Contains(body, ")") {
		return true
	}
	_, err := parseJavaScript("[" + body + "\n]")
	return err == nil
}

func parseJavaScript(source string) (*ast.Program, error) {
	// A source map comment would make the parser read a file.
	return parser.ParseFile(nil, "", source, parser.IgnoreRegExpErrors, parser.WithDisableSourceMaps)
}

// variableOf returns x for `vars.x`, `vars?.x` and `vars["x"]`.
func variableOf(tree any) (name string, ok bool) {
	var left ast.Expression
	switch tree := tree.(type) {
	case *ast.DotExpression:
		left, name = tree.Left, tree.Identifier.Name.String()
	case *ast.BracketExpression:
		if key, isString := tree.Member.(*ast.StringLiteral); isString {
			left, name = tree.Left, key.Value.String()
		}
	}
	left, _ = withoutOptional(left)
	root, ok := left.(*ast.Identifier)
	return name, ok && root.Name == "vars" && name != ""
}

func withoutOptional(tree ast.Expression) (inner ast.Expression, optional bool) {
	if wrapper, ok := tree.(*ast.Optional); ok {
		return wrapper.Expression, true
	}
	return tree, false
}

// survey finds what JavaScript outside the allow-list reads and whether it assigns.
// It walks by reflection, because goja has no visitor for its many kinds of node.
func (e *Expr) survey(v reflect.Value, inFunction bool) {
	switch v.Kind() {
	case reflect.Interface:
		e.survey(v.Elem(), inFunction)
	case reflect.Slice:
		for i := range v.Len() {
			e.survey(v.Index(i), inFunction)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			// A function's DeclarationList repeats parts of its body.
			if field := v.Type().Field(i); field.IsExported() && field.Name != "DeclarationList" {
				e.survey(v.Field(i), inFunction)
			}
		}
	case reflect.Pointer:
		if !v.IsNil() {
			e.survey(v.Elem(), e.surveyNode(v.Interface(), inFunction))
		}
	}
}

// surveyNode looks at one node, and reports whether its children are inside a function.
func (e *Expr) surveyNode(tree any, inFunction bool) bool {
	if name, ok := variableOf(tree); ok {
		e.Vars = appendNew(e.Vars, name)
	}
	var target ast.Expression
	switch tree := tree.(type) {
	case *ast.FunctionLiteral, *ast.ArrowFunctionLiteral:
		return true
	case *ast.Identifier:
		if name := tree.Name.String(); isGlobal(name) {
			e.Globals = appendNew(e.Globals, name)
		}
	case *ast.AssignExpression:
		target = tree.Left
	case *ast.UnaryExpression:
		if tree.Operator == token.INCREMENT || tree.Operator == token.DECREMENT || tree.Operator == token.DELETE {
			target = tree.Operand
		}
	}
	if target != nil && (!inFunction || isBelowVars(target)) { // a function may change its own locals
		e.Assigns, e.Opaque = true, "it assigns"
	}
	return inFunction
}

func isBelowVars(tree ast.Expression) bool {
	switch tree := tree.(type) {
	case *ast.DotExpression:
		return isBelowVars(tree.Left)
	case *ast.BracketExpression:
		return isBelowVars(tree.Left)
	case *ast.Identifier:
		return tree.Name == "vars"
	}
	return false
}
