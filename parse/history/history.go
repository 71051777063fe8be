// Package history reads the execution histories that Maestro exports: from the `uip` command
// line (element executions, or the output of a debug run), the REST API or the SDK.
package history

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"caselint/model"
	"caselint/model/iso8601"
	"caselint/parse/text"
	"caselint/parse/tree"
)

// History is what Maestro recorded of one instance. It has no values of variables.
type History struct {
	Instance string
	Status   Status
	// Runs are in file order, with one entry for each visit to an element.
	Runs []Run
}

// Status is that of an instance or a run, in lower case. It can be any word.
type Status string

// The statuses that replay draws conclusions from. "Faulted" is read as Failed.
const (
	InProgress Status = "inprogress"
	Completed  Status = "completed"
	Failed     Status = "failed"
)

// Run is one visit to an element.
type Run struct {
	Element        string // the model's id, unless Maestro generated the element
	Type           string // in lower case: "servicetask", "casestage"
	Status         Status
	Started, Ended time.Time // zero where the export has none
	Flows          []string  // by which it was reached
	Line           int
}

// Recognize reports whether the start of a file is that of an export, and not of an event log.
func Recognize(head []byte) bool {
	head = bytes.ToLower(head)
	at := bytes.Index(head, []byte(`"elementexecutions"`))
	if at < 0 { // an export of variables, which is easily taken in place of the history
		at = bytes.Index(head, []byte(`instancevariables`))
	}
	if at < 0 && bytes.HasPrefix(bytes.TrimSpace(head), []byte("[")) {
		head, _, _ = bytes.Cut(head, []byte("}"))
		if bytes.Contains(head, []byte(`"elementid"`)) || bytes.Contains(head, []byte(`"traceid"`)) {
			at = len(head)
		}
	}
	return at >= 0 && !bytes.Contains(head[:at], []byte(`"type"`)) && !bytes.Contains(head[:at], []byte(`"events"`))
}

// Parse reads an export. Keys may be in any letter case, and log lines may precede the JSON.
func Parse(path string, data []byte) (*History, error) {
	source, problem := text.Decode(path, data)
	r := reader{source: source}
	if problem != nil {
		return nil, r.errorAt(problem.Span, "%s; %s", problem.Message, problem.Help)
	}
	source.Text = blankPreamble(source.Text)
	root, problems := tree.JSON(source)
	if len(problems) > 0 {
		return nil, r.errorAt(problems[0].Span, "%s; %s", problems[0].Message, problems[0].Help)
	}
	if inner := get(root, "data"); inner != nil {
		root = inner
	}
	rows := root
	if !root.Is(model.ArrayNode) {
		rows = get(root, "elementExecutions")
	}
	if len(rows.Items()) == 0 {
		return nil, r.errorAt(root.Span, "the export lists no element executions; use the output of `instance element-executions` or `debug`, not that of variables")
	}
	h := &History{Instance: get(root, "instanceId").Str(), Status: statusOf(get(root, "status", "finalStatus"))}
	for i := range rows.Children {
		h.Runs = append(h.Runs, r.row(&rows.Children[i])...)
	}
	if r.err != nil {
		return nil, r.err
	}
	return h, nil
}

// blankPreamble overwrites the log lines before the JSON, so that lines keep their numbers.
func blankPreamble(text string) string {
	at := 0
	for line := range strings.Lines(text) {
		bare := strings.Join(strings.Fields(line[:min(len(line), 64)]), "")
		if bare == "{" || bare == "[" || strings.HasPrefix(bare, `{"`) || strings.HasPrefix(bare, "[{") {
			return strings.Repeat("\n", strings.Count(text[:at], "\n")) + text[at:]
		}
		at += len(line)
	}
	return text
}

// get returns the first member that has one of the keys and is not null.
func get(n *model.Node, keys ...string) *model.Node {
	for i := range n.Members() {
		member := &n.Children[i]
		if member.Kind != model.NullNode && slices.ContainsFunc(keys, func(key string) bool { return strings.EqualFold(key, member.Key) }) {
			return member
		}
	}
	return nil
}

func statusOf(n *model.Node) Status {
	if status := Status(strings.ToLower(n.Str())); status != "faulted" {
		return status
	}
	return Failed
}

type reader struct {
	source *model.Source
	err    error // the first
}

func (r *reader) errorAt(span model.Span, format string, args ...any) error {
	at := r.source.Position(span.Start)
	return fmt.Errorf("%s:%d:%d: %s", r.source.Path, at.Line, at.Column, fmt.Sprintf(format, args...))
}

// row returns the visits that one row folds together. A debug export has only rows.
func (r *reader) row(row *model.Node) []Run {
	if get(row, "elementId").Str() == "" {
		r.err = cmp.Or(r.err, r.errorAt(row.Span, `this entry has no "elementId"; trace spans cannot be replayed, so export the instance's element executions`))
		return nil
	}
	nodes := get(row, "elementRuns").Items()
	if len(nodes) == 0 {
		nodes = []model.Node{*row}
	}
	var runs []Run
	openID := ""
	for i := range nodes {
		run, id := r.run(row, &nodes[i]), get(&nodes[i], "elementRunId").Str()
		// A visit to a stage is written twice, as it starts and as it ends. Tasks may be too.
		if last := len(runs) - 1; last >= 0 && runs[last].Status == InProgress && run.Status != InProgress &&
			(run.Type == "casestage" || id != "" && id == openID) {
			if runs[last].Status, runs[last].Ended = run.Status, run.Ended; run.Ended.IsZero() {
				runs[last].Ended = run.Started
			}
			continue
		}
		runs, openID = append(runs, run), id
	}
	return runs
}

func (r *reader) run(row, n *model.Node) Run {
	run := Run{
		Element: get(row, "elementId").Str(),
		Type:    strings.ToLower(get(row, "elementType").Str()),
		Status:  statusOf(get(n, "status", "state")),
		Started: r.time(get(n, "startedTimeUtc", "startedTime", "startedAt")),
		Ended:   r.time(get(n, "completedTimeUtc", "completedTime", "completedAt")),
		Line:    r.source.Position(n.Span.Start).Line,
	}
	for _, flow := range get(n, "incomingFlowIds").Items() {
		run.Flows = append(run.Flows, flow.Text)
	}
	if flow := get(n, "incomingFlowId").Str(); flow != "" && run.Flows == nil {
		run.Flows = []string{flow}
	}
	return run
}

func (r *reader) time(n *model.Node) time.Time {
	if n.Str() == "" {
		return time.Time{}
	}
	at, err := iso8601.ParseDate(strings.Replace(n.Text, " ", "T", 1))
	if err != nil {
		r.err = cmp.Or(r.err, r.errorAt(n.Span, "%q is no RFC 3339 time: %.40q", n.Key, n.Text))
	}
	return at
}
