package lintrun

import (
	"os"
	"runtime"
	"runtime/debug"
)

// heapHeadroom is the least that the heap may grow between collections. Checking keeps little
// alive, so at Go's default of 4 MiB the collector would run after every few files.
const heapHeadroom = 16 << 20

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
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		retuneGC(stats.HeapAlloc)
	}, struct{}{})
}
