package cases

import (
	"encoding/binary"

	"caselint/runtime/cases"
)

// encodeNext writes s.next as runs of equal bytes, then the fields that do not have their initial values.
func (s *system) encodeNext(after cases.Input) []byte {
	if s.forgetter != nil {
		if !s.ringsReminder(after) {
			s.dropReminders(&s.from, &s.next)
		}
		s.forgetter.forget(&s.next, s.world.values)
	}
	s.rankClocks(&s.next)
	out, bytes := s.encoded[:0], s.next.Bytes
	for end, start := 0, cases.NextSet(bytes, 0); start < len(bytes); start = cases.NextSet(bytes, end) {
		out = binary.AppendUvarint(append(out, bytes[start]), uint64(start-end))
		for end = start + 1; end < len(bytes) && bytes[end] == bytes[start]; {
			end++
		}
		out = binary.AppendUvarint(out, uint64(end-start))
	}
	out = append(out, 0)
	for field, value := range s.world.values {
		if value != initial {
			out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(field)), uint64(value))
		}
	}
	s.encoded = out
	return out
}

// unstarted is the encoding of a case that has not started.
func unstarted() []byte { return []byte{0} }

// decode reads a state into s.from.
func (s *system) decode(state []byte) {
	number := func() int {
		n, size := binary.Uvarint(state)
		state = state[size:]
		return int(n)
	}
	clear(s.from.Bytes)
	clear(s.fromValues)
	for at := 0; state[0] != 0; {
		b := state[0]
		state = state[1:]
		at += number()
		for end := at + number(); at < end; at++ {
			s.from.Bytes[at] = b
		}
	}
	for state = state[1:]; len(state) > 0; {
		field := number()
		s.fromValues[field] = valueID(number())
	}
}
