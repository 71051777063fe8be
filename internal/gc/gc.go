// Package gc paces the garbage collector for commands that keep little of what they allocate.
package gc

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// heapHeadroom is about how far a small heap grows between collections. Checking keeps little
	// alive, so at Go's default of 4 MiB the collector would run after every few files.
	heapHeadroom = 12 << 20
	// firstCollection is the memory at which the collector first runs, so that one large model needs none.
	firstCollection = 28 << 20
)

// Pace lets a small heap grow by heapHeadroom between collections, and a large one by that percentage. Go's own is 100.
func Pace(percent uint64) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetMemoryLimit(firstCollection)
	debug.SetGCPercent(-1)
	retuneAfterCollection(percent)
}

func retuneAfterCollection(percent uint64) {
	const goMinimumHeap = 4 << 20 // which Go scales by the same percentage
	runtime.AddCleanup(new(*int), func(struct{}) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		debug.SetGCPercent(int(max(percent, 100*heapHeadroom/max(live[0].Value.Uint64(), goMinimumHeap))))
		debug.SetMemoryLimit(math.MaxInt64)
		retuneAfterCollection(percent)
	}, struct{}{})
}
