package expr

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"
)

// maxBoundFunctions bounds what one machine remembers.
const maxBoundFunctions = 4096

// machine is a JavaScript runtime for allow-listed expressions. They change nothing, so they can share one.
type machine struct {
	runtime   *goja.Runtime
	functions map[*goja.Program]goja.Callable
	scope     scope
	args      []goja.Value // vars, then the globals
}

var machines sync.Pool

func takeMachine() *machine {
	if m, ok := machines.Get().(*machine); ok && len(m.functions) < maxBoundFunctions {
		return m
	}
	m := &machine{runtime: goja.New(), functions: map[*goja.Program]goja.Callable{}}
	m.args = []goja.Value{m.runtime.NewDynamicObject(&m.scope)}
	return m
}

// scope is the `vars` object. Filling it costs less than making an object for each evaluation.
type scope struct {
	names  []string
	given  []any
	values []goja.Value
}

func (s *scope) Get(key string) goja.Value {
	if i := slices.Index(s.names, key); i >= 0 {
		if unknown, ok := s.given[i].(watched); ok {
			unknown.read()
		}
		return s.values[i]
	}
	return nil
}

func (s *scope) Has(key string) bool       { return slices.Contains(s.names, key) }
func (s *scope) Keys() []string            { return s.names }
func (*scope) Set(string, goja.Value) bool { return false }
func (*scope) Delete(string) bool          { return false }

func compileJavaScript(source string) (*goja.Program, error) {
	tree, err := parseJavaScript(source)
	if err != nil {
		return nil, err
	}
	return goja.CompileAST(tree, false)
}

func (e *Expr) startJavaScript() (evaluator, error) {
	parameters := strings.Join(append([]string{"vars"}, e.Globals...), ",")
	program, err := compileJavaScript("(function(" + parameters + "){return (" + e.javaScript() + "\n)})")
	if err != nil {
		return nil, err
	}
	return func(vars []any, globals map[string]any) (any, error) {
		m := takeMachine()
		value, err := m.call(e, program, vars, globals)
		machines.Put(m)
		return value, err
	}, nil
}

func (m *machine) call(e *Expr, program *goja.Program, vars []any, globals map[string]any) (any, error) {
	function := m.functions[program]
	if function == nil {
		value, err := m.runtime.RunProgram(program)
		if err != nil {
			return nil, thrown(err)
		}
		function, _ = goja.AssertFunction(value)
		m.functions[program] = function
	}
	m.scope.names, m.scope.given, m.scope.values, m.args = e.Vars, vars, m.scope.values[:0], m.args[:1]
	for _, value := range vars[:len(e.Vars)] {
		m.scope.values = append(m.scope.values, toJavaScript(m.runtime, value))
	}
	for _, name := range e.Globals {
		m.args = append(m.args, toJavaScript(m.runtime, global(globals, name)))
	}
	result, err := function(goja.Undefined(), m.args...)
	if err != nil {
		return nil, thrown(err)
	}
	return fromJavaScript(result.Export(), true), nil
}

// thrown gives the message of an exception without its stack trace, which points into a wrapper.
func thrown(err error) error {
	if exception := (*goja.Exception)(nil); errors.As(err, &exception) && exception.Value() != nil {
		return errors.New(exception.Value().String())
	}
	return err
}

// toJavaScript copies a value. Wrapping it would be cheaper, but would give keys in a random order.
func toJavaScript(r *goja.Runtime, value any) goja.Value {
	switch value := value.(type) {
	case watched:
		return goja.Null()
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = toJavaScript(r, item)
		}
		return r.NewArray(items...)
	case map[string]any:
		object := r.NewObject()
		keys := slices.AppendSeq(make([]string, 0, len(value)), maps.Keys(value))
		slices.Sort(keys)
		for _, key := range keys {
			// Defined, not set, so that __proto__ is a key like any other. It cannot fail on a new object.
			_ = object.DefineDataProperty(key, toJavaScript(r, value[key]), goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE)
		}
		return object
	}
	return r.ToValue(value)
}

// fromJavaScript makes an exported value one of ours, in place. What JSON cannot hold becomes null,
// except a number at the top, which a condition still has to test.
func fromJavaScript(value any, top bool) any {
	switch typed := value.(type) {
	case bool, string:
		return value
	case int64:
		return float64(typed)
	case float64:
		if top || !math.IsNaN(typed) && !math.IsInf(typed, 0) {
			return value
		}
	case []any:
		for i, item := range typed {
			typed[i] = fromJavaScript(item, false)
		}
		return value
	case map[string]any:
		for key, item := range typed {
			typed[key] = fromJavaScript(item, false)
		}
		return value
	}
	return nil
}
