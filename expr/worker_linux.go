package expr

import (
	"fmt"
	"os"
	"syscall"
)

// limitMemory lets the address space grow by at most that many bytes. Go has reserved much of it already.
func limitMemory(bytes uint64) error {
	statistics, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(statistics), &pages); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, pages*uint64(os.Getpagesize())+bytes)
	return syscall.Setrlimit(syscall.RLIMIT_AS, &limit)
}
