package cases

import (
	"caselint/analyze"
	"caselint/model"
	"caselint/runtime/cases"
)

// fields knows which of a plan's fields can change the course of a run, and the values that stand for all of theirs.
type fields struct {
	*domains
	program *cases.Program

	relevant fieldSet // the others are never written
	logs     fieldSet // only the computation of their own next value reads them, as with a list that is added to
	watched  fieldSet // read by a property
	// pinned fields are read at any time, so they get their values when they are written and are never forgotten.
	pinned fieldSet
	eager  bool // every field gets its value when it is written

	writtenLater, writtenTwice fieldSet // after the start; by more than one such write
	mayThrow                   []bool   // by formula: a guard that is checked at every step and fails for some values
}

func newFields(p *cases.Program, options *analyze.Options) *fields {
	f := &fields{program: p, domains: newDomains(p, options), eager: options.NoReduce, mayThrow: make([]bool, len(p.Formulas))}
	f.relevant, f.watched, f.pinned, f.writtenLater, f.writtenTwice = f.newSet(), f.newSet(), f.newSet(), f.newSet(), f.newSet()
	for _, watch := range options.Watch {
		for _, name := range watch.Condition.Vars {
			if field, ok := p.Field(name); ok {
				f.watched.add(field)
			}
		}
	}
	f.pinned.merge(f.watched, nil)
	for field := range p.Fields {
		if len(p.Listeners(p.SignalOf(cases.FieldChanged, field))) > 0 {
			f.pinned.add(field)
		}
		if options.NoReduce {
			f.relevant.add(field)
		}
	}
	f.countWrites()
	f.findThrowingGuards()
	f.findRelevant()
	f.findLogs()
	return f
}

func (f *fields) newSet() fieldSet { return newFieldSet(len(f.program.Fields)) }

func (f *fields) newSets(count int) []fieldSet {
	words := len(f.newSet())
	all, sets := make(fieldSet, count*words), make([]fieldSet, count)
	for i := range sets {
		sets[i] = all[i*words : (i+1)*words : (i+1)*words]
	}
	return sets
}

func (f *fields) countWrites() {
	starts := len(f.program.StartWrites)
	for w := range f.program.AllWrites {
		if starts--; starts >= 0 {
			continue
		}
		for field := range w.Fields {
			if f.writtenLater.has(field) {
				f.writtenTwice.add(field)
			}
			f.writtenLater.add(field)
		}
	}
	for _, stage := range f.program.Stages {
		f.writtenLater.add(stage.EndFlags...)
	}
}

// findThrowingGuards keeps C7 cheap: a guard that no values can make throw need not be checked, so it reads its fields only where its rule can fire.
func (f *fields) findThrowingGuards() {
	for _, g := range f.program.Groups {
		for _, guard := range g.Guards {
			if f.program.IsChecked(guard) && f.canThrow(guard) {
				f.mayThrow[guard.Index] = true
				f.pinned.add(guard.Args...)
			}
		}
	}
}

func (f *fields) findRelevant() {
	p := f.program
	f.relevant.merge(f.pinned, nil)
	for _, g := range p.Groups {
		if len(g.Signals) > 0 {
			f.addReads(f.relevant, g.Guards...)
		}
	}
	for _, task := range p.Tasks {
		f.addReads(f.relevant, task.SkipIf)
	}
	for _, sla := range p.SLAs {
		f.addReads(f.relevant, sla.Applies)
	}
	for grew := true; grew; {
		reads := f.newSet()
		for w := range p.AllWrites {
			if f.evaluates(w) {
				f.addReads(reads, w.Formula)
			}
		}
		grew = f.relevant.merge(reads, nil)
	}
}

func (f *fields) findLogs() {
	read, computed := f.newSet(), map[*cases.Formula]int{}
	for w := range f.program.AllWrites {
		computed[w.Formula] = w.Field
	}
	for _, formula := range f.program.Formulas {
		for _, field := range formula.Args {
			if own, ok := computed[formula]; !ok || own != field {
				read.add(field)
			}
		}
	}
	f.logs = f.newSet()
	for field := range f.program.Fields {
		if !read.has(field) && !f.pinned.has(field) {
			f.logs.add(field)
		}
	}
}

func (f *fields) matters(w *cases.Write) bool {
	return f.relevant.has(w.Field) || w.Alias != model.None && f.relevant.has(w.Alias)
}

// evaluates reports whether the search computes a write: if its result matters, or its failure would.
func (f *fields) evaluates(w *cases.Write) bool {
	return w.Formula != nil && !w.Formula.Unknowable && (f.matters(w) || w.Formula.CanFail && f.program.ComputedWritesFault())
}

func (f *fields) addReads(reads fieldSet, formulas ...*cases.Formula) {
	for _, formula := range formulas {
		if formula != nil && !formula.Unknowable {
			reads.add(formula.Args...)
		}
	}
}

// addWrites adds what some writes read and write, as far as it matters.
func (f *fields) addWrites(reads, writes fieldSet, list []cases.Write) {
	for i := range list {
		w := &list[i]
		if f.evaluates(w) {
			f.addReads(reads, w.Formula)
		}
		for field := range w.Fields {
			if f.relevant.has(field) {
				writes.add(field)
			}
		}
	}
}
