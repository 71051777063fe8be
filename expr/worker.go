package expr

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/parser"
)

const (
	maxCallDepth = 2000
	// hardMemoryLimit is where the system refuses an allocation that is too quick for the watchdog.
	hardMemoryLimit = ScriptMemoryLimit + 128<<20
)

// A worker takes over before main, so that any program which imports this package can be one, a test included.
func init() {
	if os.Getenv(workerVariable) != "" {
		serveScripts()
		os.Exit(0)
	}
}

func serveScripts() {
	time.Local = time.UTC
	debug.SetMemoryLimit(ScriptMemoryLimit * 3 / 4) // collect garbage before it counts against the script
	unlimited := limitMemory(hardMemoryLimit)
	requests, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var request scriptRequest
		if requests.Decode(&request) != nil {
			return
		}
		var reply scriptReply
		err := unlimited
		if err == nil && request.Source != "" {
			done := make(chan struct{})
			go watch(done)
			reply.Value, err = request.execute()
			close(done)
		}
		if err != nil {
			reply = scriptReply{Error: err.Error()}
		}
		if replies.Encode(reply) != nil {
			return
		}
	}
}

// watch ends the process when a script passes a limit. goja's own interrupt stops neither
// a large allocation nor a regular expression.
func watch(done <-chan struct{}) {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	tick, deadline := time.NewTicker(2*time.Millisecond), time.NewTimer(ScriptTimeLimit)
	for {
		select {
		case <-done:
			return
		case <-deadline.C:
			os.Exit(exitTimeLimit)
		case <-tick.C:
			if metrics.Read(heap); heap[0].Value.Uint64()+heap[1].Value.Uint64() > ScriptMemoryLimit {
				os.Exit(1)
			}
		}
	}
}

// execute gives each script a new runtime, so that none can leave anything for the next.
func (q scriptRequest) execute() (value any, err error) {
	defer func() { // else the crash would be taken for a lack of memory
		if fault := recover(); fault != nil {
			err = fmt.Errorf("the JavaScript engine failed: %v", fault)
		}
	}()
	program, err := compileJavaScript(q.Source)
	if list := (parser.ErrorList{}); errors.As(err, &list) && len(list) > 0 {
		return nil, fmt.Errorf("SyntaxError on line %d: %s", list[0].File.Position(list[0].Offset).Line, list[0].Message)
	} else if err != nil {
		return nil, err
	}
	r := goja.New()
	r.SetParserOptions(parser.WithDisableSourceMaps) // for eval
	r.SetMaxCallStackSize(maxCallDepth)
	r.SetTimeSource(func() time.Time { return q.Now })
	r.SetRandSource(rand.New(rand.NewPCG(1, uint64(q.Now.UnixNano()))).Float64)
	stringify, _ := goja.AssertFunction(r.Get("JSON").ToObject(r).Get("stringify"))
	if err := r.Set("console", silentConsole(r)); err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(q.Globals)) {
		if err := r.Set(name, toJavaScript(r, q.Globals[name])); err != nil {
			return nil, thrown(err)
		}
	}
	result, err := r.RunProgram(program)
	if err == nil {
		result, err = stringify(goja.Undefined(), result)
	}
	switch overflow := (*goja.StackOverflowError)(nil); {
	case errors.As(err, &overflow):
		return nil, fmt.Errorf("the script nests calls deeper than the limit of %d", maxCallDepth)
	case err != nil:
		return nil, fmt.Errorf("%.1000s", thrown(err).Error())
	case goja.IsUndefined(result):
		return nil, nil
	case len(result.String()) > MaxValueSize:
		return nil, errTooLarge
	}
	err = json.Unmarshal([]byte(result.String()), &value)
	return value, err
}

// silentConsole lets a script that logs run on.
func silentConsole(r *goja.Runtime) goja.Value {
	ignore := func(goja.FunctionCall) goja.Value { return goja.Undefined() }
	return toJavaScript(r, map[string]any{"debug": ignore, "error": ignore, "info": ignore, "log": ignore, "warn": ignore})
}
