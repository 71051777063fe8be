// Package gc paces the garbage collector for commands that keep little of what they allocate.
// At Go's default, a small heap is collected every 4 MiB.
package gc

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Pace says how far the heap may grow between collections: by the headroom, or by the percentage if that is more.
type Pace struct{ headroom, percent uint64 }

// The paces of the commands.
var (
	Checking  = Pace{12 << 20, 100}
	Replaying = Pace{36 << 20, 40} // a log of many open instances is short of memory before time
)

// firstCollection is the memory at which the collector first runs, so that one large model needs none.
const firstCollection = 28 << 20

// Set applies the pace, unless the environment sets one.
func (p Pace) Set() {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(firstCollection)
	debug.SetGCPercent(-1)
	p.retuneAfterCollection()
}

func (p Pace) retuneAfterCollection() {
	const goMinimumHeap = 4 << 20 // which Go scales by the same percentage
	runtime.AddCleanup(new(*int), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(max(p.percent, 100*p.headroom/max(live[0].Value.Uint64(), goMinimumHeap))))
		debug.SetMemoryLimit(math.MaxInt64)
		p.retuneAfterCollection()
	}, struct{}{})
}
