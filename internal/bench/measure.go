//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// cost is what a whole process took.
type cost struct {
	wall, cpu time.Duration
	mebibytes float64
}

func (c cost) String() string {
	return fmt.Sprintf("%s, %.0f MiB", milliseconds(c.wall), c.mebibytes)
}

func milliseconds(d time.Duration) string {
	if d < 20*time.Millisecond {
		return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%d ms", d.Milliseconds())
}

// measure runs the commands in turn, once to warm the caches and then so many times, and returns the median cost of each.
func (b *bench) measure(runs int, commands ...[]string) []cost {
	samples := make([][]cost, len(commands))
	for range runs + 1 {
		for i, command := range commands {
			samples[i] = append(samples[i], b.run(command))
		}
	}
	medians := make([]cost, len(commands))
	for i := range samples {
		timed := samples[i][1:]
		slices.SortFunc(timed, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
		medians[i] = timed[len(timed)/2]
	}
	return medians
}

func (b *bench) run(command []string) cost {
	// A child starts with its parent's peak memory as its own, so bring that down first.
	debug.FreeOSMemory()
	check(os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	var errors bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = b.work, &errors
	start := time.Now()
	err := cmd.Run()
	wall := time.Since(start)
	if state := cmd.ProcessState; state == nil || state.ExitCode() < 0 || state.ExitCode() > 1 { // 1 means findings
		log.Panicf("%q: %v\n%s", command[:min(len(command), 6)], err, &errors)
	}
	usage, _ := cmd.ProcessState.SysUsage().(*syscall.Rusage)
	return cost{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), float64(usage.Maxrss) / 1024}
}

func (b *bench) ours(args ...string) []string { return append([]string{b.caselint}, args...) }

// ownCPU returns the processor time that this program has used.
func ownCPU() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
