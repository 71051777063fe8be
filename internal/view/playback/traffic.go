package playback

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"caselint/internal/timeline"
	"caselint/internal/view/diagram"
	"caselint/model"
	"caselint/runtime"
)

// Traffic sums up a log of many instances.
type Traffic struct {
	Instances, Events int
	Rejected          int                 // events
	Taken             map[diagram.Key]int // how often each line was taken
	Here              map[diagram.Key]int // the instances that are still at each element
	Stuck             map[diagram.Key]int // those that are stuck or faulted because of it

	Outcomes, Paths, Dead Tally

	follower *follower
	stream   *runtime.Stream
}

// NewTraffic returns the traffic of no instance.
func NewTraffic(engine runtime.Engine, d *diagram.Diagram) *Traffic {
	t := &Traffic{
		Taken: map[diagram.Key]int{}, Here: map[diagram.Key]int{}, Stuck: map[diagram.Key]int{},
		Outcomes: Tally{}, Paths: Tally{}, Dead: Tally{},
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

// longestPath is the number of elements by which paths are told apart.
const longestPath = 40

func (t *Traffic) add(result *runtime.Result) {
	if result.Late {
		return
	}
	t.Instances++
	status, path := string(result.Status), result.Path
	if result.Undecided != nil {
		status = "undecided"
	}
	if len(path) > longestPath {
		path = append(path[:longestPath], "…")
	}
	t.Outcomes.add(status, result.Case)
	t.Paths.add(strings.Join(path, " → ")+" ("+status+")", result.Case)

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
		wait := snapshot.Waits[0]
		t.Dead.add(timeline.DescribeWait(wait), result.Case)
		t.Stuck[t.follower.diagram.Element(wait.Element)]++
	}
}

// Tally counts the instances of which the same can be said.
type Tally map[string]*Count

// Count is one row of a tally.
type Count struct {
	Text, First string // First is the id of one such instance
	N           int
}

// mostCounts is how many rows a tally tells apart, which bounds its memory.
const mostCounts = 10_000

func (t Tally) add(text, instance string) {
	if t[text] == nil && len(t) < mostCounts {
		t[text] = &Count{Text: text, First: strings.Clone(instance)}
	}
	if count := t[text]; count != nil {
		count.N++
	}
}

// Sorted returns the rows, the commonest first.
func (t Tally) Sorted() []*Count {
	return slices.SortedFunc(maps.Values(t), func(a, b *Count) int { return cmp.Or(b.N-a.N, strings.Compare(a.Text, b.Text)) })
}
