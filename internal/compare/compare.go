// Package compare is the `diff` command: it prints what a change to a model does.
package compare

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"caselint/analyze"
	"caselint/internal/atomicfile"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/runtime"
	"caselint/scenario"
)

// longestValue is the width from which the two values of a property go on lines of their own.
const longestValue = 30

// Options say what to compare and where to print it.
type Options struct {
	Old, New *scenario.Model
	MaxSteps int
	JSON     bool
	Save     string // a file for the scenario that ends differently
	Out      io.Writer
}

// Run compares two versions, and reports whether a run that ends differently was found.
func Run(ctx context.Context, o Options) (differs bool, err error) {
	c, err := scenario.Compare(ctx, o.Old, o.New, o.MaxSteps)
	if err != nil {
		return false, err
	}
	out := bufio.NewWriter(o.Out)
	if o.JSON {
		err = o.writeJSON(out, c)
	} else {
		o.writeText(&timeline.Printer{Out: out, Style: term.For(o.Out)}, c)
	}
	if o.Save != "" && c.Scenario != nil {
		c.Scenario.Model = files.Relative(filepath.Dir(o.Save), c.Scenario.Model)
		err = errors.Join(err, atomicfile.Write(o.Save, eventlog.Format(c.Scenario)))
	}
	return c.Scenario != nil, errors.Join(err, out.Flush())
}

func verdict(m *scenario.Model) analyze.Verdict {
	if m.Space() == nil {
		return analyze.Unchecked
	}
	return m.Space().Verdict()
}

func (o *Options) sourceOf(change *scenario.Change) *model.Source {
	if change.Kind == scenario.Removed {
		return o.Old.Source
	}
	return o.New.Source
}

func (o *Options) writeText(p *timeline.Printer, c *scenario.Comparison) {
	if len(c.Changes) == 0 {
		p.Line(0, nil, "No element changed, layout and descriptions aside.")
	}
	for i := range c.Changes {
		change := &c.Changes[i]
		paint := map[scenario.ChangeKind]func(string) string{scenario.Added: p.Style.Good, scenario.Removed: p.Style.Bad, scenario.Changed: p.Style.Warn}[change.Kind]
		p.Line(0, paint, "%-7s  %s %q  (%s)", change.Kind, change.Noun, change.Element.Label(), scenario.Place(o.sourceOf(change), change.Element.NameSpan))
		printDetails(p, change.Details)
	}
	fmt.Fprintln(p.Out)
	if before, after := verdict(o.Old), verdict(o.New); before != after {
		p.Line(0, p.Style.Warn, "The verdict goes from %s to %s.", before, after)
	}
	switch {
	case c.Scenario != nil:
		o.printScenario(p, c)
	case c.Complete:
		p.Line(0, p.Style.Good, "No scenario ends differently: every run was tried, with the values that either version tells apart.")
	case c.ScriptsDiffer:
		p.Line(0, p.Style.Warn, "No scenario that ends differently was found, but a script has changed, and diff runs no scripts.")
		p.Line(1, nil, "To run it, test the new version with your scenarios: caselint test --model NEW")
	default:
		p.Line(0, p.Style.Warn, "No scenario that ends differently was found, but there may be one.")
		p.Line(1, nil, "Tried: runs of up to %s (%s), and those that cover either version. --max-steps raises the bound.",
			term.Count(c.Inputs, "input"), term.Count(c.States, "state"))
	}
}

func printDetails(p *timeline.Printer, details []scenario.Detail) {
	for _, d := range details {
		if len(d.Old)+len(d.New) <= 2*longestValue && d.Old != "" && d.New != "" {
			p.Line(2, nil, "%s: %s -> %s", d.Property, d.Old, d.New)
			continue
		}
		if d.Old != "" {
			p.Line(2, p.Style.Bad, "- %s: %s", d.Property, d.Old)
		}
		if d.New != "" {
			p.Line(2, p.Style.Good, "+ %s: %s", d.Property, d.New)
		}
	}
}

func (o *Options) printScenario(p *timeline.Printer, c *scenario.Comparison) {
	if c.Complete {
		p.Line(0, p.Style.Bold, "A shortest scenario that ends differently:")
	} else {
		p.Line(0, p.Style.Bold, "A scenario that ends differently (a shorter one may exist):")
	}
	for i := range c.Scenario.Events {
		p.Line(0, nil, "%3d  %s", i+1, runtime.Describe(o.Old.Engine, &c.Scenario.Events[i]))
	}
	fmt.Fprintln(p.Out)
	width, oldWidth := 0, len("old")
	for _, d := range c.Differences {
		width, oldWidth = max(width, term.Width(term.Safe(d.Property))), max(oldWidth, term.Width(term.Safe(d.Old)))
	}
	p.Line(1, p.Style.Bold, "%s  %s  new", term.Pad("", width), term.Pad("old", oldWidth))
	for _, d := range c.Differences {
		p.Line(1, nil, "%s  %s  %s", term.Pad(term.Safe(d.Property), width), term.Pad(term.Safe(d.Old), oldWidth), d.New)
	}
}

type jsonChange struct {
	Change  scenario.ChangeKind `json:"change"`
	Kind    string              `json:"kind"`
	Element string              `json:"element"`
	Name    string              `json:"name"`
	File    string              `json:"file"`
	Line    int                 `json:"line"`
	Details []scenario.Detail   `json:"details,omitempty"`
}

func (o *Options) writeJSON(out io.Writer, c *scenario.Comparison) error {
	all := struct {
		Changes     []jsonChange      `json:"changes"`
		OldVerdict  analyze.Verdict   `json:"oldVerdict"`
		NewVerdict  analyze.Verdict   `json:"newVerdict"`
		Scenario    *model.Scenario   `json:"scenario"`
		Differences []scenario.Detail `json:"differences"`
		Complete    bool              `json:"complete"`
		Inputs      int               `json:"inputs"`
		States      int               `json:"states"`
	}{nil, verdict(o.Old), verdict(o.New), c.Scenario, c.Differences, c.Complete, c.Inputs, c.States}
	for i := range c.Changes {
		change := &c.Changes[i]
		source := o.sourceOf(change)
		all.Changes = append(all.Changes, jsonChange{
			change.Kind, change.Noun, change.Element.ID, change.Element.Label(), source.Path, source.Position(change.Element.NameSpan.Start).Line, change.Details,
		})
	}
	err := json.MarshalWrite(out, all, model.JSONOptions(), jsontext.WithIndent("  "))
	fmt.Fprintln(out)
	return err
}
