package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// workerVariable, in the environment, makes this program a script worker in place of what it usually is.
const workerVariable = "CASELINT_SCRIPT_WORKER"

const (
	workerStartLimit = 20 * time.Second
	// workerGrace is how long past the time limit a worker has to stop itself, before it is killed.
	workerGrace = 200 * time.Millisecond
	// exitTimeLimit is the status of a worker that stopped itself for time.
	exitTimeLimit = 70
)

type scriptRequest struct {
	Source  string
	Globals map[string]any
	Now     time.Time
}

type scriptReply struct {
	Value any
	Error string
}

// scriptHost keeps one worker process, and starts another when that has been lost.
// An idle worker ends when this process does, as its input closes.
type scriptHost struct {
	mutex    sync.Mutex
	worker   *exec.Cmd
	requests io.Writer
	replies  *json.Decoder
}

var sandbox scriptHost

func (h *scriptHost) run(request scriptRequest) (any, error) {
	message, err := json.Marshal(request)
	if err != nil {
		return nil, fmt.Errorf("cannot pass the values to the script: %w", err)
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.worker == nil {
		if err := h.start(); err != nil {
			return nil, fmt.Errorf("cannot start the process that runs scripts: %w", err)
		}
	}
	reply, err := h.exchange(message, ScriptTimeLimit+workerGrace)
	switch {
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, fmt.Errorf("the script ran for longer than the limit of %v", ScriptTimeLimit)
	case err != nil:
		return nil, fmt.Errorf("the script needed more than the limit of %d MiB of memory", ScriptMemoryLimit>>20)
	case reply.Error != "":
		return nil, errors.New(reply.Error)
	}
	return reply.Value, nil
}

func (h *scriptHost) start() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	worker := exec.Command(program)
	// Two threads let the worker watch a script that never yields. One malloc arena keeps a C library,
	// if the program has one, from reserving the address space that the worker allows itself.
	worker.Env = append(os.Environ(), workerVariable+"=1", "GOMAXPROCS=2", "MALLOC_ARENA_MAX=1", "GOTRACEBACK=none")
	if h.requests, err = worker.StdinPipe(); err != nil {
		return err
	}
	output, err := worker.StdoutPipe()
	if err != nil {
		return err
	}
	if err := worker.Start(); err != nil {
		return err
	}
	h.worker, h.replies = worker, json.NewDecoder(output)
	// An empty request waits out the start, which is not to be charged to the first script.
	reply, err := h.exchange([]byte("{}"), workerStartLimit)
	if err == nil && reply.Error != "" {
		h.stop()
		return errors.New(reply.Error)
	}
	return err
}

// exchange sends one request. After an error there is no worker.
func (h *scriptHost) exchange(message []byte, limit time.Duration) (reply scriptReply, err error) {
	process := h.worker.Process
	deadline := time.AfterFunc(limit, func() { _ = process.Kill() })
	if _, err = h.requests.Write(message); err == nil {
		err = h.replies.Decode(&reply)
	}
	inTime := deadline.Stop()
	if err == nil && inTime {
		return reply, nil
	}
	if status := h.stop(); status == exitTimeLimit || !inTime {
		err = os.ErrDeadlineExceeded
	}
	return reply, err
}

func (h *scriptHost) stop() (status int) {
	// Both fail for a worker that has crashed, which is what the status tells.
	_ = h.worker.Process.Kill()
	_ = h.worker.Wait()
	status, h.worker = h.worker.ProcessState.ExitCode(), nil
	return status
}
