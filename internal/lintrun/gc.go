package lintrun

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// heapHeadroom is about how far a small heap grows between collections. Checking keeps little
// alive, so at Go's default of 4 MiB the collector would run after every few files.
const heapHeadroom = 12 << 20

// collectLazily lets a small heap grow by heapHeadroom, and leaves a large one to double as usual.
func collectLazily() {
	if os.Getenv("GOGC") == "" {
		retuneGC(0)
	}
}

func retuneGC(liveBytes uint64) {
	const goMinimumHeap = 4 << 20 // which Go scales by the same percentage
	debug.SetGCPercent(int(max(100, 100*heapHeadroom/max(liveBytes, goMinimumHeap))))
	runtime.AddCleanup(new(*int), func(struct{}) { // runs after the next collection
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		retuneGC(live[0].Value.Uint64())
	}, struct{}{})
}
