package net

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"caselint/model"
	"caselint/model/iso8601"
)

// maxFiles bounds how many files the calls of one model may draw in. Callees beyond it are unknown.
const maxFiles = 1000

type compiler struct {
	*Net
	find  func(id string) *model.Definitions
	plain *Extra
	files []*file
	links []*Node // the link throws
}

// file is a compiled file. Its slices are indexed as those of its definitions.
type file struct {
	*model.Definitions
	nodes     []Node
	flows     []Flow
	scopes    []*Node
	processes []*Process
}

// Compile builds the net of a file. find, which may be nil, gives the file of a called process that this one lacks.
func Compile(definitions *model.Definitions, find func(id string) *model.Definitions) *Net {
	c := &compiler{Net: &Net{File: definitions}, find: find, plain: &Extra{}}
	own := c.add(definitions)
	for i := 0; i != len(c.files); i++ { // calls add files
		f := c.files[i]
		for j := range f.nodes {
			c.describe(f, &f.nodes[j])
		}
	}
	c.joinLinks()
	for i, f := range c.Flows {
		f.Place = int32(len(c.Nodes) + i)
	}
	for _, f := range c.files {
		c.findStarts(f)
	}
	for _, p := range own.processes {
		if len(p.Inside.Nodes) > 0 {
			c.Processes = append(c.Processes, p)
		}
	}
	c.rank()
	c.route()
	c.track()
	c.findEscapes()
	c.numberGoals(own)
	return c.Net
}

// add gives a file's nodes and flows their places, and joins them up.
func (c *compiler) add(d *model.Definitions) *file {
	f := &file{Definitions: d, nodes: make([]Node, len(d.Nodes)), flows: make([]Flow, len(d.Flows)), scopes: make([]*Node, len(d.Scopes))}
	c.files = append(c.files, f)
	c.Nodes = slices.Grow(c.Nodes, len(d.Nodes)+len(d.Processes))
	place := func(n *Node, source *model.FlowNode) {
		n.FlowNode, n.Place, n.Goal, n.Extra = source, int32(len(c.Nodes)), None, c.plain
		n.InMaestro = d.Profile == model.ProfileMaestro
		c.Nodes = append(c.Nodes, n)
	}
	for i, source := range d.Nodes {
		place(&f.nodes[i], source)
	}
	for _, scope := range d.Scopes {
		var n *Node
		if scope.Node != nil {
			n = &f.nodes[scope.Node.Index]
		} else {
			n = &Node{Role: Scope}
			place(n, &model.FlowNode{Element: *scope.Element, Kind: model.SubProcess, Body: scope})
			n.Process = &Process{Node: n, Bindings: bindingsOf(scope)}
			if scope.Name == "" && scope.Pool != nil {
				n.Name = scope.Pool.Name
			}
			f.processes = append(f.processes, n.Process)
		}
		f.scopes[scope.Index] = n
		n.Inside = &Inside{Nodes: make([]*Node, len(scope.Nodes))}
		for i, child := range scope.Nodes {
			inner := &f.nodes[child.Index]
			inner.Parent, inner.Process, n.Inside.Nodes[i] = n, n.Process, inner
		}
		c.declare(n)
	}
	c.connect(f)
	return f
}

func bindingsOf(process *model.Scope) map[string]any {
	if len(process.Bindings) == 0 {
		return nil
	}
	bindings := make(map[string]any, len(process.Bindings))
	for _, b := range process.Bindings {
		bindings[b.ID] = b.Default
	}
	return bindings
}

func (c *compiler) connect(f *file) {
	c.Flows = slices.Grow(c.Flows, len(f.flows))
	for i, source := range f.Flows {
		flow := &f.flows[i]
		flow.SequenceFlow, flow.Fallback, flow.Goal = source, source.IsDefault(), None
		c.Flows = append(c.Flows, flow)
		if source.Source != nil {
			flow.From = &f.nodes[source.Source.Index]
		}
		if to := source.Target; to != nil && (source.Source == nil || source.Source.Scope == to.Scope) && !to.TriggeredByEvent {
			flow.To = &f.nodes[to.Index]
		}
	}
	ends := make([]*Flow, 0, 2*len(f.flows))
	list := func(sources []*model.SequenceFlow) []*Flow {
		first := len(ends)
		for _, source := range sources {
			ends = append(ends, &f.flows[source.Index])
		}
		return slices.Clip(ends[first:])
	}
	for i := range f.nodes {
		n := &f.nodes[i]
		n.In, n.Out = list(n.Incoming), list(n.Outgoing)
		if n.AttachedTo != nil && n.AttachedTo.Scope == n.Scope {
			n.Host = &f.nodes[n.AttachedTo.Index]
			n.Host.Edge = append(n.Host.Edge, n)
		}
	}
}

// extra returns the node's own Extra, to be filled in.
func (c *compiler) extra(n *Node) *Extra {
	if n.Extra == c.plain {
		n.Extra = &Extra{}
	}
	return n.Extra
}

func (c *compiler) describe(f *file, n *Node) {
	switch {
	case n.Kind.IsActivity():
		c.describeActivity(f, n)
	case n.Kind.IsGateway():
		c.describeGateway(n)
	default:
		c.describeEvent(f, n)
	}
	c.describeSplit(n)
	c.describeMappings(n)
}

func (c *compiler) describeGateway(n *Node) {
	switch {
	case n.Kind == model.EventBasedGateway && !n.ParallelMultiple && len(n.Out) > 0:
		n.Role = Listen
		for _, flow := range n.Out {
			if flow.To != nil && !slices.Contains(n.Awaits, flow.To) {
				n.Awaits = append(n.Awaits, flow.To)
			}
		}
		if len(n.Awaits) == 0 {
			n.Role = Pass
		}
	case n.Kind == model.ParallelGateway && len(n.In) > 1:
		n.Role = Join
	case n.Kind == model.InclusiveGateway && len(n.In) > 1, n.Kind == model.ComplexGateway && (len(n.In) > 1 || n.Activation != nil):
		n.Role, c.HasOrJoins = Join, true
		if n.Activation != nil {
			c.extra(n).Guard = c.Formula(n.Activation)
		}
	}
}

func (c *compiler) describeEvent(f *file, n *Node) {
	switch {
	case n.Kind.IsThrow():
		n.Role = Throw
		n.Deferred = n.Event(model.MessageEvent) != nil || n.Event(model.SignalEvent) != nil
		if n.Event(model.LinkEvent) != nil {
			c.links = append(c.links, n)
		}
		return
	case n.Kind == model.IntermediateCatchEvent && n.Event(model.LinkEvent) == nil:
		n.Role, n.Awaits = Listen, []*Node{n}
	case n.StartsHandler():
		scope := n.Parent.Parent
		if n.Event(model.CompensateEvent) != nil {
			c.extra(scope).Compensation = n.Parent
		} else {
			scope.Inside.Handlers = append(scope.Inside.Handlers, n)
		}
	case n.Host != nil && n.Compensator != nil:
		c.extra(n.Host).Compensation = &f.nodes[n.Compensator.Index]
	}
	c.HasErrorHandlers = c.HasErrorHandlers || n.Event(model.ErrorEvent) != nil
	if event := n.Event(model.TimerEvent); event != nil && event.Timer != nil && event.TimerExpr == nil {
		// A static rule reports a timer that cannot be read. Here it is one that can fire at any time.
		timer, err := ReadTimer(event.Timer.Kind, event.Timer.Text)
		extra := c.extra(n)
		extra.Timer, extra.Spins = timer, errors.Is(err, iso8601.ErrZeroPeriod)
	}
	if event := n.Event(model.ConditionalEvent); event != nil && event.Condition != nil {
		c.extra(n).Guard, c.HasConditionals = c.Formula(event.Condition), true
	}
}

// ReadTimer reads the text of a timer (B30).
func ReadTimer(kind model.TimerKind, text string) (*Timer, error) {
	timer := &Timer{Firings: 1}
	var err error
	switch kind {
	case model.TimerDate:
		timer.Date, err = iso8601.ParseDate(text)
	case model.TimerCycle:
		var cycle iso8601.Cycle
		cycle, err = iso8601.ParseCycle(text)
		timer = &Timer{Date: cycle.Start, Period: cycle.Period, End: cycle.End, Firings: cycle.Repetitions}
	default:
		timer.Period, err = iso8601.ParseDuration(text)
	}
	if err != nil {
		return nil, err
	}
	return timer, nil
}

func (c *compiler) describeActivity(f *file, n *Node) {
	n.Role = Work
	kind := n.Kind
	switch {
	case kind == model.ReceiveTask:
		n.Role, n.Awaits = Listen, []*Node{n}
	case kind.IsSubprocess() && n.Inside != nil && len(n.Inside.Nodes) > 0:
		n.Role = Scope
		if n.Body.Completion != nil {
			n.Inside.Finish = c.Formula(n.Body.Completion)
		}
	case kind == model.CallActivity && n.Call.Task != nil:
		kind = n.Call.Task.Kind
	case kind == model.CallActivity:
		if callee := c.callee(f, n); callee != nil && len(callee.Inside.Nodes) > 0 {
			n.Role, c.extra(n).Callee = Call, callee
			callee.Called = callee.Called || callee != n.Process
		}
	}
	n.Deferred = kind == model.SendTask
	n.Automatic = n.Role == Work && (kind == model.PlainTask || kind == model.ManualTask || kind == model.ScriptTask ||
		kind.IsSubprocess() || n.Deferred && !isJob(n) || n.Detaches())
	if n.Role != Scope && n.Kind >= model.CallActivity {
		for scope := n.Parent; scope != nil && !scope.Inside.Unseen; scope = scope.Parent {
			scope.Inside.Unseen = true
		}
	}
	c.describeLoop(n)
	if n.StartQuantity < 1 || n.CompletionQuantity < 1 {
		c.refuse(n, "has a startQuantity or completionQuantity below 1")
	}
}

// isJob reports whether a Maestro send task is a call to a connector or robot, whose answer the run waits for.
func isJob(n *Node) bool {
	return n.Maestro != nil && n.Maestro.Type != "" && n.Maestro.Type != "Maestro.SendMessageEvent"
}

// Detaches reports whether the node is a Maestro call that does not wait for its callee (B11).
func (n *Node) Detaches() bool {
	return n.Kind == model.CallActivity && n.Maestro != nil && strings.HasSuffix(n.Maestro.Type, "Async")
}

func (c *compiler) describeLoop(n *Node) {
	loop := n.Loop
	if loop == nil {
		return
	}
	extra := c.extra(n)
	if !loop.MultiInstance {
		extra.Guard = c.condition(n, loop.Condition)
		if loop.Maximum != nil && *loop.Maximum < 0 {
			c.refuse(n, "has a negative loopMaximum")
		}
		return
	}
	extra.Count, extra.Enough = c.Formula(cmp.Or(loop.Cardinality, loop.Collection)), c.condition(n, loop.Completion)
	for _, throw := range loop.Throws {
		extra.Whens = append(extra.Whens, c.Formula(throw.Condition))
	}
}

func (c *compiler) refuse(n *Node, flaw string) {
	if c.Invalid == nil {
		c.Invalid, c.Flaw = n, fmt.Sprintf("%s %s", n.Title(), flaw)
	}
}

// callee finds the process that a call activity runs, in its own file or in another.
func (c *compiler) callee(f *file, n *Node) *Process {
	if n.Call.Process != nil {
		return f.scopes[n.Call.Process.Index].Process
	}
	name := n.Call.Name
	if input := n.Maestro.ContextInput("name"); name == "" && input != nil {
		name = input.Value.Text
		if id, ok := strings.CutPrefix(name, "=bindings."); ok {
			name, _ = n.Process.Bindings[id].(string)
		}
	}
	if name == "" || c.find == nil {
		return nil
	}
	found := c.find(name)
	if found == nil || len(found.Processes) == 0 {
		return nil
	}
	at := slices.IndexFunc(c.files, func(known *file) bool { return known.Definitions == found })
	if at < 0 {
		if at = len(c.files); at == maxFiles {
			return nil
		}
		c.add(found)
	}
	processes := c.files[at].processes
	return processes[max(0, slices.IndexFunc(processes, func(p *Process) bool { return p.ID == name }))]
}

func (c *compiler) describeSplit(n *Node) {
	if n.Kind == model.ParallelGateway || n.Kind == model.EventBasedGateway {
		return
	}
	guarded, blanks := false, 0
	for _, flow := range n.Out {
		switch {
		case flow.Fallback:
		case flow.Condition != nil:
			flow.Guard, guarded = c.condition(n, flow.Condition), true
		case flow.BlankCondition && n.Kind.IsActivity(): // it is drawn as conditional, and says no more
			blanks++
		}
	}
	switch exclusive := n.Kind == model.ExclusiveGateway; {
	case guarded && exclusive:
		n.Split = SplitOne
	case guarded:
		n.Split = SplitTrue
	case len(n.Out) > 1 && exclusive, blanks == 1 && len(n.Out) == 2 && n.Default != nil:
		n.Split = SplitFreeOne
	case len(n.Out) > 1 && (n.Kind.IsGateway() || blanks == len(n.Out) || blanks == len(n.Out)-1 && n.Default != nil):
		n.Split = SplitFreeSome
	}
}

// joinLinks adds a flow from each link throw to the catch of the same name in its scope (B31).
func (c *compiler) joinLinks() {
	if len(c.links) == 0 {
		return
	}
	type key struct {
		scope *Node
		name  string
	}
	keyOf := func(n *Node) key { return key{n.Parent, cmp.Or(n.Event(model.LinkEvent).Name, n.Name)} }
	catches := map[key]*Node{}
	for _, n := range slices.Backward(c.Nodes) {
		if n.Kind == model.IntermediateCatchEvent && n.Event(model.LinkEvent) != nil {
			catches[keyOf(n)] = n
		}
	}
	for _, throw := range c.links {
		if catch := catches[keyOf(throw)]; catch != nil {
			jump := &Flow{From: throw, To: catch, Goal: None}
			c.Flows, throw.Out, catch.In = append(c.Flows, jump), append(throw.Out, jump), append(catch.In, jump)
		}
	}
}

func (c *compiler) findStarts(f *file) {
	for _, scope := range f.scopes {
		in, blank := scope.Inside, 0
		for _, n := range in.Nodes {
			switch {
			case n.Kind == model.StartEvent && len(n.Events) == 0:
				in.Starts = slices.Insert(in.Starts, blank, n)
				blank++
			case n.Kind == model.StartEvent:
				in.Starts = append(in.Starts, n)
			case len(n.In) == 0 && startsLoose(n):
				in.Loose = append(in.Loose, n)
			}
		}
		if scope.Kind == model.AdHocSubProcess {
			in.Starts, in.Loose = nil, append(in.Starts, in.Loose...)
		}
	}
}

func startsLoose(n *Node) bool {
	switch n.Kind {
	case model.BoundaryEvent, model.EndEvent:
		return false
	case model.IntermediateCatchEvent:
		return n.Role == Listen
	default:
		return !n.IsHandler() && !n.ForCompensation
	}
}

func (c *compiler) numberGoals(f *file) {
	for i := range f.nodes {
		if n := &f.nodes[i]; n.Kind.IsActivity() && !n.IsHandler() || n.Host != nil && n.Event(model.CompensateEvent) == nil || n.StartsHandler() {
			n.Goal = c.Goals
			c.Goals++
		}
	}
	for i := range f.flows {
		flow := &f.flows[i]
		flow.Goal = c.Goals
		if c.Goals++; flow.Guard != nil {
			c.Goals += 2
		}
	}
}
