package search

import (
	"bytes"
	"hash/maphash"
)

// store numbers states in the order in which they are first seen. It holds no pointer
// for each state, so the garbage collector has nothing to walk.
type store struct {
	seed   maphash.Seed
	chunks [][]byte // never moved, so a state's bytes stay valid while others are added
	places []place
	slots  []slot // open addressing; the length is a power of two
	bytes  int
}

type place struct{ chunk, start, end int32 }

type slot struct {
	hash  uint32
	state State // plus one; 0 marks an empty slot
}

const firstChunk, largestChunk, firstSlots = 1 << 8, 1 << 20, 32

func (s *store) size() int { return s.bytes }

func (s *store) get(state State) []byte {
	p := s.places[state]
	return s.chunks[p.chunk][p.start:p.end:p.end]
}

func (s *store) intern(key []byte) (state State, isNew bool) {
	if 2*len(s.places) >= len(s.slots) {
		s.grow()
	}
	hash, mask := uint32(maphash.Bytes(s.seed, key)), uint32(len(s.slots)-1)
	for i := hash & mask; ; i = (i + 1) & mask {
		switch at := &s.slots[i]; {
		case at.state == 0:
			s.add(key)
			*at = slot{hash, State(len(s.places))}
			return at.state - 1, true
		case at.hash == hash && bytes.Equal(s.get(at.state-1), key):
			return at.state - 1, false
		}
	}
}

func (s *store) add(key []byte) {
	last := len(s.chunks) - 1
	if last < 0 || len(s.chunks[last])+len(key) > cap(s.chunks[last]) {
		s.chunks = append(s.chunks, make([]byte, 0, max(len(key), firstChunk, min(s.bytes, largestChunk))))
		last++
	}
	start := len(s.chunks[last])
	s.chunks[last] = append(s.chunks[last], key...)
	s.places = append(s.places, place{int32(last), int32(start), int32(start + len(key))})
	s.bytes += len(key)
}

func (s *store) grow() {
	old := s.slots
	if old == nil {
		s.seed = maphash.MakeSeed()
	}
	s.slots = make([]slot, max(firstSlots, 2*len(old)))
	mask := uint32(len(s.slots) - 1)
	for _, at := range old {
		if at.state == 0 {
			continue
		}
		i := at.hash & mask
		for s.slots[i].state != 0 {
			i = (i + 1) & mask
		}
		s.slots[i] = at
	}
}
