package bpmn

import (
	"encoding/binary"
	"slices"

	"caselint/model"
	"caselint/runtime/bpmn/net"
)

// The bits of an encoded state's first byte.
const (
	hasBegun = 1 << iota
	isPaused
	isCalm
	hasMore // variables, completions or tokens in transit follow the runs
)

func appendNumber[N ~int | ~int32](b []byte, n N) []byte {
	if n < 0x80 {
		return append(b, byte(n))
	}
	return binary.AppendUvarint(b, uint64(n))
}

// rank names a run by its position, which unlike its serial number is the same however the state was reached.
func (c *core) rank(id ref) int {
	if id == 0 {
		return 0
	}
	return c.position(id) + 1
}

// appendRuns writes the runs. One that differs from the one before only in its place, as most do, takes one number.
func (c *core) appendRuns(b []byte) []byte {
	b = appendNumber(b, len(c.runs))
	var before run
	for i := range c.runs {
		r := &c.runs[i]
		step, flags := (r.id.place()-before.id.place())<<1, r.flags&^owning
		if r.parent == before.parent && r.phase == before.phase && r.count|r.total|int32(flags) == 0 {
			b = appendNumber(b, step)
		} else {
			b = append(appendNumber(b, step|1), byte(r.phase), byte(flags))
			b = appendNumber(appendNumber(appendNumber(b, c.rank(r.parent)), r.count), r.total)
		}
		before.id, before.parent, before.phase = r.id, r.parent, r.phase
	}
	return b
}

func (c *core) appendDone(b []byte) []byte {
	b = appendNumber(b, len(c.done))
	for _, done := range c.done {
		b = appendNumber(appendNumber(b, c.rank(done.scope)), done.place)
	}
	return b
}

type valueKey struct {
	name   string
	simple any
	json   string // of a list or object
}

func (p *prober) codeOf(b *binding) int32 {
	if b.code != 0 {
		return b.code
	}
	key := valueKey{name: b.name}
	switch value := b.value.(type) {
	case nil, bool, string:
		key.simple = value
	default:
		key.json = model.FormatValue(value)
	}
	if b.code = p.codes[key]; b.code == 0 {
		if p.codes == nil {
			p.codes = map[valueKey]int32{}
		}
		b.code = int32(len(p.values) + 1)
		p.codes[key], p.values = b.code, append(p.values, binding{name: b.name, value: b.value, code: b.code})
	}
	return b.code
}

// Forget drops each value that no token needs. live says whether one at a place, or on its way there, can still read a variable;
// for the place net.None, whether the variable is needed whatever the tokens.
func (m *Machine) Forget(live func(v *net.Variable, place int32, moving bool) bool) {
	if len(m.variables) == 0 || len(m.startMoves(nil)) > 0 { // a process that is yet to start has no token to speak for it
		return
	}
	m.variables = slices.DeleteFunc(m.variables, func(b binding) bool {
		v := m.net.Variable(b.name)
		return v != nil && !m.needs(v, live)
	})
}

// IsPaused reports whether an encoded state is in the middle of a step.
func IsPaused(encoded []byte) bool { return encoded[0]&isPaused != 0 }

// Append encodes the state of a search. The encoding never starts with a byte above 127.
func (m *Machine) Append(b []byte) []byte {
	paused := m.head < len(m.queue)
	if len(m.variables) > 0 && !paused {
		m.variables = slices.DeleteFunc(m.variables, func(b binding) bool { return b.stale })
	}
	var header byte
	if m.begun {
		header |= hasBegun
	}
	if paused {
		header |= isPaused
	}
	if m.calm {
		header |= isCalm
	}
	if !paused && len(m.variables)+len(m.done) == 0 {
		return m.appendRuns(append(b, header))
	}
	b = appendNumber(m.appendDone(m.appendRuns(append(b, header|hasMore))), len(m.variables))
	for i := range m.variables {
		v := &m.variables[i]
		code := m.probe.codeOf(v) << 2
		if paused && v.pinned {
			code |= 1
		}
		if v.stale {
			code |= 2
		}
		b = appendNumber(appendNumber(b, m.rank(v.owner)), code)
	}
	for _, list := range [...][]work{m.queue[m.head:], m.throws} {
		b = appendNumber(b, len(list))
		for _, w := range list {
			b = appendNumber(appendNumber(append(b, byte(w.kind)), w.place), m.rank(w.scope))
		}
	}
	return b
}

func (m *Machine) needs(v *net.Variable, live func(v *net.Variable, place int32, moving bool) bool) bool {
	if live(v, net.None, false) {
		return true
	}
	for i := range m.runs {
		if r := &m.runs[i]; r.isToken() && live(v, r.id.place(), false) {
			return true
		}
	}
	reads := func(w work) bool { return live(v, w.place, true) }
	return slices.ContainsFunc(m.queue[m.head:], reads) || slices.ContainsFunc(m.throws, reads)
}

type decoder []byte

func (d *decoder) next() int32 {
	if first := (*d)[0]; first < 0x80 {
		*d = (*d)[1:]
		return int32(first)
	}
	n, size := binary.Uvarint(*d)
	*d = (*d)[size:]
	return int32(n)
}

// Load puts the machine in an encoded state, from which [Machine.Do] then starts.
func (m *Machine) Load(encoded []byte) {
	c, d := &m.probe.loaded, decoder(encoded[1:])
	*c = core{runs: c.runs[:0], variables: c.variables[:0], done: c.done[:0], queue: c.queue[:0], throws: c.throws[:0],
		begun: encoded[0]&hasBegun != 0, calm: encoded[0]&isCalm != 0, hold: true}
	var r run
	for range d.next() {
		step := d.next()
		c.serial++
		r.id, r.flags, r.count, r.total = makeRef(r.id.place()+step>>1, c.serial), 0, 0, 0
		if step&1 != 0 {
			r.phase, r.flags, r.parent, r.count, r.total = phase(d.next()), flags(d.next()), ref(d.next()), d.next(), d.next()
		}
		c.runs = append(c.runs, r)
	}
	ranked := func(rank int32, flag flags) ref {
		if rank == 0 {
			return 0
		}
		c.runs[rank-1].flags |= flag
		return c.runs[rank-1].id
	}
	for i := range c.runs {
		if r := &c.runs[i]; r.isToken() {
			r.parent = ranked(int32(r.parent), 0)
		} else {
			r.parent = ranked(int32(r.parent), owning)
		}
	}
	if encoded[0]&hasMore != 0 {
		for range d.next() {
			c.done = append(c.done, completion{ranked(d.next(), owning), d.next()})
		}
		for range d.next() {
			owner, code := ranked(d.next(), owning), d.next()
			b := m.probe.values[code>>2-1]
			b.owner, b.pinned, b.stale = owner, code&1 != 0, code&2 != 0
			c.variables = append(c.variables, b)
		}
		for _, list := range [...]*[]work{&c.queue, &c.throws} {
			for range d.next() {
				*list = append(*list, work{workKind(d.next()), d.next(), ranked(d.next(), 0)})
			}
		}
	}
	m.core.copyFrom(c)
	m.fault, m.closed = nil, ""
}

// Token is a run of the loaded state, as a search sees it.
type Token struct {
	Place int32
	// Parent is the index of the run that holds it, or net.None.
	Parent int32
	// IsMark means that it only records something, and Holds that other runs are inside it.
	IsMark, Holds bool
}

// Tokens appends the runs of the loaded state, in the order that [Move.Owner] indexes.
func (m *Machine) Tokens(tokens []Token) []Token {
	for i := range m.probe.loaded.runs {
		r := &m.probe.loaded.runs[i]
		tokens = append(tokens, Token{Place: r.id.place(), Parent: int32(r.parent) - 1, IsMark: !r.isToken(), Holds: enclosing <= r.phase && r.phase <= compensating})
	}
	return tokens
}

// Global returns the value that a variable of the processes has in a search, unless that is still open.
func (m *Machine) Global(id string) (any, bool) {
	if b := m.binding(0, id); b != nil {
		return b.value, true
	}
	return nil, false
}
