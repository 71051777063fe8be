package lsp

import (
	"os"
	"time"
)

// pollInterval is how often the files that checks depend on are looked at. Not every editor reports changes to them.
const pollInterval = 500 * time.Millisecond

// stamp tells the versions of a file apart. It is zero for a file that is not there.
type stamp struct{ size, modified int64 }

// stamps holds files by their paths.
type stamps map[string]stamp

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// dependOn notes the files that a check is about to read, or would read if they were there.
func (b *buffer) dependOn(paths ...string) {
	inputs := stamps{}
	for _, path := range paths {
		inputs[path] = stampOf(path)
	}
	b.inputs.Store(&inputs)
}

func (b *buffer) anyInput(match func(path string, was stamp) bool) bool {
	if inputs := b.inputs.Load(); inputs != nil {
		for path, was := range *inputs {
			if match(path, was) {
				return true
			}
		}
	}
	return false
}

// dependsOn reports whether the buffer is a scenario that runs on that file.
func (b *buffer) dependsOn(file string, style pathStyle) bool {
	return b.role == scenarioFile && b.anyInput(func(path string, _ stamp) bool { return style.same(path, file) })
}

func (s *server) watchDisk() {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticker.C:
		}
		stale := map[*buffer]bool{}
		for _, d := range s.openWhere(func(*document) bool { return true }) {
			stale[d.buffer] = d.anyInput(func(path string, was stamp) bool { return stampOf(path) != was })
		}
		s.mutex.Lock()
		s.recheck(func(d *document) bool { return stale[d.buffer] })
		s.mutex.Unlock()
	}
}
