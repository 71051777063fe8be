package cases

// fieldSet holds a bit for each field. Sets that meet have the same length.
type fieldSet []uint64

func newFieldSet(fields int) fieldSet { return make(fieldSet, (fields+63)/64) }

func (s fieldSet) has(field int) bool { return s[field/64]&(1<<(field%64)) != 0 }

func (s fieldSet) add(fields ...int) {
	for _, field := range fields {
		s[field/64] |= 1 << (field % 64)
	}
}

// merge adds the fields of other that are not in except, and reports whether any was new. Either may be nil.
func (s fieldSet) merge(other, except fieldSet) (grew bool) {
	for i, word := range other {
		if except != nil {
			word &^= except[i]
		}
		grew = grew || word&^s[i] != 0
		s[i] |= word
	}
	return grew
}

func (s fieldSet) meets(other fieldSet) bool {
	for i, word := range other {
		if s[i]&word != 0 {
			return true
		}
	}
	return false
}

func (s fieldSet) empty() bool { return !s.meets(s) }

// marks is a set of small numbers that can be emptied at no cost.
type marks struct {
	at    []uint32
	epoch uint32
}

func newMarks(size int) marks { return marks{at: make([]uint32, size), epoch: 1} }

func (m *marks) reset()         { m.epoch++ }
func (m *marks) has(i int) bool { return m.at[i] == m.epoch }

// add reports whether i was new.
func (m *marks) add(i int) bool {
	isNew := m.at[i] != m.epoch
	m.at[i] = m.epoch
	return isNew
}
