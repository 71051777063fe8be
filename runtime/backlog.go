package runtime

import (
	"encoding/binary"
	"math"
	"time"

	"caselint/model"
)

// backlog packs events that are put aside into a few bytes each. What many events have in common
// is kept once, as a shape; the bytes hold its number, the line, the time and the values.
type backlog struct {
	size    int // roughly, in bytes
	shapes  []model.Event
	byShape map[shape]int
	names   []string
	byName  map[string]int
	objects []any // the values that are not packed
}

// shape is the part of a plain event that is neither a value nor particular to its instance.
type shape struct {
	kind                                          model.EventType
	task, stage, element, process, name, code, by string
	hold                                          bool
}

// The first byte of a packed value.
const (
	packedNull byte = iota
	packedFalse
	packedTrue
	packedNumber
	packedString
	packedObject
)

// The room that is charged for a shape, and for an object or list.
const shapeSize, objectSize = 512, 256

// add appends an event to those of an instance.
func (b *backlog) add(to []byte, e *model.Event) []byte {
	before := len(to)
	to = binary.AppendUvarint(to, uint64(b.shapeOf(e)))
	to = binary.AppendUvarint(to, uint64(e.Line))
	to = binary.AppendUvarint(to, uint64(e.At.Unix()-time.Time{}.Unix()))
	to = binary.AppendUvarint(to, uint64(e.At.Nanosecond()))
	to = b.pack(b.pack(to, e.Result), e.Key)
	to = binary.AppendUvarint(to, uint64(len(e.Data)))
	for name, value := range e.Data {
		number, ok := b.byName[name]
		if !ok {
			if number = len(b.names); number == 0 {
				b.byName = map[string]int{}
			}
			b.byName[name], b.names = number, append(b.names, name)
		}
		to = b.pack(binary.AppendUvarint(to, uint64(number)), value)
	}
	b.size += len(to) - before
	return to
}

func (b *backlog) shapeOf(e *model.Event) int {
	key := shape{e.Type, e.Task, e.Stage, e.Element, e.Process, e.Name, e.Error, e.By, e.Hold}
	plain := e.Item == nil && e.Flows == nil && e.Expression == "" && e.Decision == nil && e.Expectation == nil
	if number, ok := b.byShape[key]; ok && plain {
		return number
	}
	if b.byShape == nil {
		b.byShape = map[shape]int{}
	}
	if plain {
		b.byShape[key] = len(b.shapes)
	}
	b.shapes, b.size = append(b.shapes, *e), b.size+shapeSize
	return len(b.shapes) - 1
}

func (b *backlog) pack(to []byte, value any) []byte {
	switch value := value.(type) {
	case nil:
		return append(to, packedNull)
	case bool:
		if value {
			return append(to, packedTrue)
		}
		return append(to, packedFalse)
	case float64:
		return binary.LittleEndian.AppendUint64(append(to, packedNumber), math.Float64bits(value))
	case string:
		return append(binary.AppendUvarint(append(to, packedString), uint64(len(value))), value...)
	}
	b.objects, b.size = append(b.objects, value), b.size+objectSize
	return binary.AppendUvarint(append(to, packedObject), uint64(len(b.objects)-1))
}

// next unpacks the first of an instance's events, all but its `case`, and returns the others.
func (b *backlog) next(from []byte, e *model.Event) []byte {
	u := unpacker{b, from}
	*e = b.shapes[u.number()]
	e.Line = int(u.number())
	e.At = time.Unix(u.number()+time.Time{}.Unix(), u.number()).UTC()
	e.Result = u.value()
	e.Key, _ = u.value().(string)
	e.Data = nil
	for count := u.number(); count > 0; count-- {
		if e.Data == nil {
			e.Data = make(map[string]any, count)
		}
		name := b.names[u.number()]
		e.Data[name] = u.value()
	}
	return u.rest
}

type unpacker struct {
	*backlog
	rest []byte
}

func (u *unpacker) take(size int64) (taken []byte) {
	taken, u.rest = u.rest[:size], u.rest[size:]
	return taken
}

func (u *unpacker) number() int64 {
	number, size := binary.Uvarint(u.rest)
	u.take(int64(size))
	return int64(number)
}

func (u *unpacker) value() any {
	switch kind := u.take(1)[0]; kind {
	case packedFalse, packedTrue:
		return kind == packedTrue
	case packedNumber:
		return math.Float64frombits(binary.LittleEndian.Uint64(u.take(8)))
	case packedString:
		return string(u.take(u.number()))
	case packedObject:
		return u.objects[u.number()]
	default:
		return nil
	}
}
