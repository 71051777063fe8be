package playback

import (
	"caselint/internal/logfile"
	"caselint/internal/view/diagram"
	"caselint/model"
	"caselint/runtime"
)

// Traffic sums up a log of many instances.
type Traffic struct {
	logfile.Census
	Events   int
	Rejected int                 // events
	Taken    map[diagram.Key]int // how often each line was taken
	Here     map[diagram.Key]int // the instances that are still at each element
	StuckAt  map[diagram.Key]int // those that are stuck or faulted because of it

	follower *follower
	stream   *runtime.Stream
}

// NewTraffic returns the traffic of no instance.
func NewTraffic(engine runtime.Engine, d *diagram.Diagram) *Traffic {
	t := &Traffic{
		Taken: map[diagram.Key]int{}, Here: map[diagram.Key]int{}, StuckAt: map[diagram.Key]int{},
		follower: follow(engine, d),
	}
	t.stream = runtime.NewStream(t.follower, runtime.StreamOptions{Brief: true, Step: t.step, Emit: t.add})
	return t
}

// Feed replays one event.
func (t *Traffic) Feed(event *model.Event) {
	t.Events++
	t.stream.Feed(event)
}

func (t *Traffic) step(step *runtime.Step) {
	if step.Rejected != nil {
		t.Rejected++
	}
	for _, key := range t.follower.taken(step.Trace) {
		t.Taken[key]++
	}
}

// Close counts the instances that are still open.
func (t *Traffic) Close() { t.stream.Close() }

func (t *Traffic) add(result *runtime.Result) {
	if t.Add(result); result.Late {
		return
	}
	instance := result.Instance
	dead := isDead(result.Status)
	if instance.Closed() && !dead {
		return
	}
	snapshot := instance.Snapshot()
	for key, mark := range t.follower.standing(&snapshot) {
		if state := model.ElementState(mark.State); state == model.Active || state == model.Running || mark.Tokens > 0 {
			t.Here[key]++
		}
	}
	if dead && len(snapshot.Waits) > 0 {
		t.StuckAt[t.follower.diagram.Element(snapshot.Waits[0].Element)]++
	}
}
