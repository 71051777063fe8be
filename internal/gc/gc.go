// Package gc paces the garbage collector for commands that keep little of what they allocate.
package gc

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapHeadroom is about how far a small heap grows between collections. Checking keeps little
// alive, so at Go's default of 4 MiB the collector would run after every few files.
const heapHeadroom = 12 << 20

// Pace lets a small heap grow by heapHeadroom between collections, and a large one by that percentage. Go's own is 100.
func Pace(percent uint64) {
	if os.Getenv("GOGC") == "" {
		retune(percent, 0)
	}
}

func retune(percent, liveBytes uint64) {
	const goMinimumHeap = 4 << 20 // which Go scales by the same percentage
	debug.SetGCPercent(int(max(percent, 100*heapHeadroom/max(liveBytes, goMinimumHeap))))
	runtime.AddCleanup(new(*int), func(struct{}) { // runs after the next collection
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		retune(percent, live[0].Value.Uint64())
	}, struct{}{})
}
