//go:build !linux && !windows

package expr

// limitMemory leaves the limit to the watchdog: macOS does not enforce one that a process sets on itself.
func limitMemory(uint64) error { return nil }
