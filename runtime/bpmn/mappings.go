package bpmn

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"

	"caselint/expr"
	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// typed gives a literal the type that its variable or mapping declares, if it reads as one (B37).
func typed(value any, f *net.Formula, declared model.ValueType) any {
	text, isText := value.(string)
	if !isText || !f.Literal || declared == model.TypeString || declared == "" {
		return value
	}
	if declared == model.TypeBool {
		text = strings.ToLower(text)
	}
	var parsed any
	if err := json.Unmarshal([]byte(text), &parsed); err != nil && strings.TrimSpace(text) != "" {
		return value
	}
	return parsed
}

// typeOf tells, of the types that a mapping can name, those whose literals are not text.
func typeOf(mapping *model.Mapping) model.ValueType {
	switch mapping.Type {
	case "boolean":
		return model.TypeBool
	case "integer", "number", "double", "float", "decimal":
		return model.TypeNumber
	case "json", "jsonSchema", "object", "array":
		return model.TypeObject
	default:
		return model.TypeString
	}
}

// inputs evaluates a Maestro node's inputs. Only a node that uses them here runs JavaScript for them; the others merely show them.
func (m *Machine) inputs(n *net.Node, from ref) map[string]any {
	if n.Maestro == nil || len(n.Maestro.Inputs) == 0 {
		return nil
	}
	used := n.Script != nil || n.Role == net.Call || n.Deferred && (n.Automatic || n.Role == net.Throw)
	inputs := make(map[string]any, len(n.Maestro.Inputs))
	for i := range n.Maestro.Inputs {
		input := &n.Maestro.Inputs[i]
		var value any = input.Value.Text
		if f := m.net.Formula(&input.Value); f.Literal {
			declared := typeOf(input)
			if n.Script != nil && input.Name == "args" { // an object, whether or not it says so
				declared = model.TypeObject
			}
			value = typed(value, f, declared)
		}
		inputs[input.Name] = m.expand(value, n, from, used)
	}
	return inputs
}

// expand replaces each expression in a JSON value, which it owns, by what it comes to (B37).
func (m *Machine) expand(value any, n *net.Node, from ref, used bool) any {
	switch v := value.(type) {
	case string:
		if !strings.HasPrefix(v, "=") {
			break
		}
		if f := m.net.Formula(&model.Expression{Text: v, Language: model.LanguageMaestro}); used || f.Opaque == "" {
			return m.compute(f, n, from, nil, "400300")
		}
	case []any:
		for i := range v {
			v[i] = m.expand(v[i], n, from, used)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			v[key] = m.expand(v[key], n, from, used)
		}
	}
	return value
}

// mapOutputs runs a node's output mappings, reading from one run and writing as seen from another (B36).
// It returns what they and the log's event wrote, if anyone is listening.
func (m *Machine) mapOutputs(n *net.Node, from, to ref, o *occurrence) map[string]any {
	wrote := o.wrote
	if !n.InMaestro {
		return wrote
	}
	note := func(name string, value any) {
		if m.tracing {
			wrote = maps.Clone(wrote)
			if wrote == nil {
				wrote = map[string]any{}
			}
			wrote[name] = value
		}
	}
	for id := range n.ErrorInputs {
		if m.probe != nil {
			m.reopen(m.net.Variable(id), to)
		} else if value, ok := m.given[id]; ok { // the event set it before the handler's scope was there to hold it
			m.write(to, id, value)
		} else if o.failure != nil && !m.gave(id) {
			m.write(to, id, o.failure)
			note(id, o.failure)
		}
	}
	gathers := from != to && m.run(from).flags&isItem != 0 && n.Loop.MultiInstance && o.failure == nil
	for _, output := range n.Outputs {
		switch {
		case output.OnError() && o.failure == nil, !output.OnError() && o.failure != nil && n.Kind.IsActivity():
		case m.probe != nil && !gathers:
			m.tryOutput(n, output, from, to)
		case m.probe == nil:
			value, ok := m.output(n, output, from, o)
			if !ok {
				continue
			}
			if note(output.Target, value); gathers {
				m.bind(to, gatheredName(output.Target, m.run(from).count), value)
			} else {
				m.write(to, output.Target, value)
			}
		}
	}
	return wrote
}

// output computes one mapping. One that needs what only the outside world knows yields to the event's data,
// and does nothing if the event brought no result.
func (m *Machine) output(n *net.Node, output net.Output, from ref, o *occurrence) (any, bool) {
	source := m.net.Source(output)
	needsResult := source == nil || slices.Contains(source.Globals, "result")
	switch {
	case (source == nil || source.Blind) && m.gave(output.Target), needsResult && o.result == nil && o.failure == nil:
		return nil, false
	case source == nil && o.result == nil:
		return o.failure, true
	case source == nil:
		return o.result, true
	case !m.hold:
		return typed(m.compute(source, n, from, o, "400301"), source, typeOf(output.Mapping)), true
	case m.unknown(source, from):
		return nil, false
	}
	// A held run has skipped work whose results this may need, so a failure proves nothing.
	value, err := m.evaluate(source, n, from, o)
	return typed(value, source, typeOf(output.Mapping)), err == nil
}

// gave reports whether the event that is being applied sets a variable.
func (m *Machine) gave(id string) bool {
	for name := range m.given {
		if m.net.VariableID(name) == id {
			return true
		}
	}
	return false
}

// runScript runs a Maestro script task, and completes or fails it (B36).
func (m *Machine) runScript(id ref, inputs map[string]any) {
	n, version := m.node(id), ""
	if n.Maestro != nil {
		version = n.Maestro.ScriptVersion
		if !n.Maestro.OnlyAssigns() {
			m.remark(n, "Maestro does not run this script, because its mapping has the type "+n.Maestro.Type+
				"; its outputs come out empty. Change the type to BPMN.Variables")
			m.finish(id, &occurrence{result: map[string]any{}})
			return
		}
	}
	// Each run costs a call to another process, which the limit on steps must allow for.
	const scriptSteps = 100
	m.steps += scriptSteps
	globals, _ := inputs["args"].(map[string]any)
	result, err := expr.RunScript(n.Script.Text, globals, m.now)
	_, isObject := result.(map[string]any)
	switch {
	case err != nil:
		m.fail(id, errorValue(n, "", map[string]any{"message": err.Error()}))
	case version != "" && version != "v1":
		m.finish(id, &occurrence{result: map[string]any{"response": result}})
	case !isObject && result != nil:
		m.fail(id, errorValue(n, "", map[string]any{"message": "before scriptVersion v2, a script must return an object"}))
	default:
		m.finish(id, &occurrence{result: result})
	}
}
