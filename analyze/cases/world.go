package cases

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"

	"caselint/expr"
	"caselint/model"
	"caselint/runtime"
	"caselint/runtime/cases"
)

// world is the step function's [cases.World] in a search: each open choice takes its answer from choices.
// A value from outside is chosen when it is first read, not when it is written.
type world struct {
	*fields
	choices runtime.Choices
	values  []valueID

	// Of the present step:
	effects []cases.Effect
	// leftovers are kept apart, as they depend on what the reductions forget and would only tell equal moves apart.
	leftovers []cases.Effect
	doubts    []string
	unsure    bool
	outgrown  bool // it made a value larger than is followed
	changed   []int
	supposed  []supposition
	written   []int     // fields that got a choice still to be made
	revealed  []reading // choices that earlier steps had left open

	results map[string]result // of formulas, by their arguments
	key     []byte
	// readWritten marks, for each formula, the arguments that it ever read with other than their initial values.
	readWritten []uint64
	recorder    *recorder // set while a witness is built
}

// supposition is the outcome that a step takes an opaque guard to have.
type supposition struct {
	text  string
	holds bool
}

// reading is a field with the value that was chosen for it.
type reading struct {
	field int
	value valueID
}

type result struct {
	value any
	err   error
	needs int // a field whose value must be chosen first, or model.None
}

func newWorld(f *fields) *world {
	return &world{fields: f, values: make([]valueID, len(f.program.Fields)), results: map[string]result{}, readWritten: make([]uint64, len(f.program.Formulas))}
}

func (w *world) begin(values []valueID) {
	copy(w.values, values)
	w.effects, w.doubts, w.changed, w.supposed, w.unsure = w.effects[:0], w.doubts[:0], w.changed[:0], w.supposed[:0], false
	w.written, w.revealed, w.leftovers, w.outgrown = w.written[:0], w.revealed[:0], w.leftovers[:0], false
}

// read chooses the value of a field for which that is still to be done.
func (w *world) read(field int) {
	open := w.pending(field, w.values[field])
	w.values[field] = w.internChoice(field, open, w.choose(field, open))
	if !slices.Contains(w.written, field) {
		w.revealed = append(w.revealed, reading{field, w.values[field]})
	}
}

// choose returns the index of the value that a field gets.
func (w *world) choose(field int, open *domain) (index int) {
	if len(open.choices) > 1 {
		index = w.choices.Choose(len(open.choices))
	}
	choice := &open.choices[index]
	if choice.Assumes != "" {
		w.doubts = append(w.doubts, choice.Assumes)
	}
	if w.recorder != nil {
		w.recorder.chose(field, choice)
	}
	return index
}

// evaluate computes a formula, choosing the values that it turns out to read.
func (w *world) evaluate(f *cases.Formula, asTest bool) result {
	for {
		key := binary.AppendUvarint(w.key[:0], uint64(f.Index))
		for _, field := range f.Args {
			key = binary.AppendUvarint(key, uint64(w.values[field]))
		}
		w.key = key
		r, known := w.results[string(key)]
		if !known {
			r = w.compute(f, asTest)
			w.results[string(key)] = r
		}
		if r.needs == model.None {
			return r
		}
		w.read(r.needs)
	}
}

func (w *world) compute(f *cases.Formula, asTest bool) result {
	args, open := make([]any, len(f.Args)), false
	for i, field := range f.Args {
		if args[i] = w.value(field, w.values[field]); w.pending(field, w.values[field]) != nil {
			args[i], open = expr.Unknown{}, true
		}
		if w.values[field] != initial {
			w.readWritten[f.Index] |= 1 << min(i, 63)
		}
	}
	if open {
		if needed := f.FirstNeeded(args); needed >= 0 {
			return result{needs: f.Args[needed]}
		}
		for i := range args {
			if args[i] == (expr.Unknown{}) {
				args[i] = nil
			}
		}
	}
	r := result{needs: model.None}
	if asTest {
		r.value, r.err = f.Test(args, nil)
	} else {
		r.value, r.err = f.Eval(args, nil)
	}
	return r
}

func (w *world) Write(write *cases.Write) error {
	if w.evaluates(write) {
		r := w.evaluate(write.Formula, false)
		if r.err != nil && w.program.ComputedWritesFault() {
			return r.err
		}
		if r.err != nil {
			r.value = nil
		}
		w.assign(write, r.value, true)
		return nil
	}
	if !w.matters(write) {
		return nil
	}
	open, field := w.domainOf(write), write.Field
	if w.recorder != nil {
		w.recorder.wrote(write, open.choices[0].Value)
	}
	if !w.relevant.has(field) {
		field = write.Alias
	}
	if shared := field == write.Field && write.Alias != model.None && w.relevant.has(write.Alias); shared || w.eager || w.pinned.has(field) {
		w.assign(write, open.choices[w.choose(field, open)].Value, false)
	} else {
		w.values[field], w.written = w.pendingID(field, open), append(w.written, field)
	}
	return nil
}

func (w *world) assign(write *cases.Write, value any, computed bool) {
	for field := range write.Fields {
		if !w.relevant.has(field) {
			continue
		}
		stored, cut := value, false
		if computed {
			stored, cut = w.limit(field, value, write.Formula)
		}
		id := w.intern(field, stored)
		// A counter that has saturated still changes.
		if (id != w.values[field] || cut) && w.pinned.has(field) && !slices.Contains(w.changed, field) {
			w.changed = append(w.changed, field)
		}
		w.values[field] = id
	}
}

// maxGrowth is the size, in bytes of JSON, past which a run that makes a value grow is not followed.
const maxGrowth = 512

// limit keeps a field that is computed in a loop from having values without end, and reports whether it changed the value.
func (w *world) limit(field int, value any, by *cases.Formula) (any, bool) {
	switch value.(type) {
	case nil, bool, float64:
		return w.saturate(field, value)
	}
	old := w.value(field, w.values[field])
	if w.logs.has(field) && w.values[field] != initial && reflect.TypeOf(old) == reflect.TypeOf(value) {
		return old, true
	}
	if size := len(model.FormatValue(old)); size > maxGrowth && len(by.Args) > 0 && len(model.FormatValue(value)) > size {
		w.outgrown, w.sampled = true, true
	}
	return value, false
}

func (w *world) Raise(field int) {
	w.assign(&cases.Write{Output: &model.Output{Field: field, Alias: model.None}}, true, false)
}

func (w *world) Changed() []int {
	changed := w.changed
	w.changed = w.changed[:0]
	return changed
}

func (w *world) Test(f *cases.Formula) (bool, error) {
	if !f.Unknowable {
		r := w.evaluate(f, true)
		return r.value == true, r.err
	}
	i := slices.IndexFunc(w.supposed, func(s supposition) bool { return s.text == f.Text })
	if i < 0 {
		holds := w.choices.Choose(2) == 0
		i, w.supposed = len(w.supposed), append(w.supposed, supposition{f.Text, holds})
		w.doubts = append(w.doubts, fmt.Sprintf("%s can be %t; it is not evaluated, as %s", cases.Quote(f), holds, f.WhyUnknowable()))
	}
	return w.supposed[i].holds, nil
}

func (w *world) Check(f *cases.Formula) error {
	if !w.mayThrow[f.Index] {
		return nil
	}
	return w.evaluate(f, true).err
}

func (w *world) Probe(f *cases.Formula) bool {
	return !f.Unknowable && w.evaluate(f, true).value == true
}

func (w *world) Note(e cases.Effect) {
	switch e.Kind {
	case cases.LeftRunning, cases.CarriedOver:
		w.leftovers = append(w.leftovers, e)
	case cases.StepBegan, cases.Wrote, cases.CancelledTask, cases.ArmedClock:
	default:
		w.unsure = w.unsure || e.Kind == cases.Unsure
		w.effects = append(w.effects, e)
	}
}
