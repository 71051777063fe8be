// Command caselint lints, verifies and replays Maestro case plans and BPMN.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"caselint/internal/atomicfile"
	"caselint/internal/term"
)

// exitStatus is the error of a command that has already said all there is to say.
// Any other error is printed, and gives exitCannotRun.
type exitStatus int

// The exit statuses other than 0.
const (
	exitFailed      exitStatus = 1   // findings, or a failed replay or test
	exitCannotRun   exitStatus = 2   // usage, a missing file, a bad config or log, nothing to check
	exitInterrupted exitStatus = 130 // Ctrl-C
	exitClosedPipe  exitStatus = 141
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// interruptGrace is how long a command has to notice its cancelled context before the process ends anyway.
const interruptGrace = 200 * time.Millisecond

func main() {
	ctx, cancel := context.WithCancel(context.Background())
	go exitOnInterrupt(cancel)
	os.Exit(int(statusOf(ctx, newRootCommand().ExecuteContext(ctx))))
}

func exitOnInterrupt(cancel func()) {
	interrupt := make(chan os.Signal, 1)
	signal.Notify(interrupt, os.Interrupt, syscall.SIGTERM)
	<-interrupt
	cancel()
	time.Sleep(interruptGrace)
	atomicfile.Abandon()
	os.Exit(int(exitInterrupted))
}

// statusOf turns the result of a command into an exit status, and prints an error that is still untold.
func statusOf(ctx context.Context, err error) exitStatus {
	var status exitStatus
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil:
		return 0
	case errors.As(err, &status):
		return status
	case errors.Is(err, syscall.EPIPE):
		return exitClosedPipe
	default:
		term.PrintError(os.Stderr, err)
		return exitCannotRun
	}
}
