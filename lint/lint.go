// Package lint checks case plans and BPMN processes. It is the one entry point of the command
// line, the language server and Go programs: [Check] takes the bytes of one model, and [Paths]
// takes files, folders and archives.
package lint

import (
	"cmp"
	"context"
	"fmt"
	goruntime "runtime"
	"slices"
	"strings"

	"caselint/analyze"
	"caselint/analyze/verify"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse"
	"caselint/rules"
	"caselint/rules/suppress"
	"caselint/runtime"
)

// Input is a model to check.
type Input struct {
	Path   string // names the model in findings; its format is told from Data
	Data   []byte
	Config *Config // nil for the defaults
	// Folder holds the files beside the model: called processes, and a compiled plan's source. It may be nil.
	Folder *files.Folder
	// Quick leaves out verification and the rules that need it. The verdict is then "unchecked".
	Quick bool
}

// Check lints and verifies one model. A model that cannot be parsed gives findings, not an
// error: the error is that of the context, or reports a fault in caselint itself.
func Check(ctx context.Context, in Input) (file *File, err error) {
	defer recoverTo(&err, in.Path)
	c := check(ctx, in)
	c.dropUnprovenSuggestions()
	file = c.file()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return file, nil
}

// recoverTo, deferred, turns a panic into an error, so that one file cannot end the check of the others.
func recoverTo(err *error, path string) {
	if fault := recover(); fault != nil {
		*err = fmt.Errorf("cannot check %s: internal error in %s: %v; please report this", path, panicSite(), fault)
	}
}

// panicSite names the function of ours that is panicking.
func panicSite() string {
	const ownFrames = 3 // Callers, panicSite and recoverTo
	callers := make([]uintptr, 64)
	frames := goruntime.CallersFrames(callers[:goruntime.Callers(ownFrames, callers)])
	for {
		if frame, more := frames.Next(); !more || strings.HasPrefix(frame.Function, "caselint/") {
			return fmt.Sprintf("%s, line %d", frame.Function, frame.Line)
		}
	}
}

// checker is the check of one model.
type checker struct {
	ctx context.Context
	Input
	doc *model.Document

	search   analyze.Options
	explored bool
	states   analyze.Space

	rules      []*rules.Rule // all that there are, with the config's own
	found      []*rated      // what is reported, in order
	suppressed int
	needed     []*Suppression
}

// rated is a diagnostic with the severity that it is reported at.
type rated struct {
	*rules.Diagnostic
	severity   rules.Severity
	suppressed bool
}

func (r *rated) key() rules.Key { return rules.Key{Rule: r.Rule.Name, Element: r.Element} }

func check(ctx context.Context, in Input) *checker {
	if in.Config == nil {
		in.Config = &Config{}
	}
	c := &checker{ctx: ctx, Input: in, doc: parse.Model(in.Path, in.Data)}
	c.prepare()
	c.runRules()
	directives := suppress.Read(c.doc)
	c.suppress(directives)
	c.add(directives.Audit(c.ruleNames, c.conclusive))
	slices.SortStableFunc(c.found, func(a, b *rated) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(b.severity, a.severity),
			strings.Compare(a.Rule.Name, b.Rule.Name), strings.Compare(a.Element, b.Element), strings.Compare(a.Message, b.Message))
	})
	c.found = withoutSubsumed(foldIntoCauses(c.found))
	c.dropSuppressed()
	return c
}

// prepare lists the rules and sets up the search, which runs when it is first asked for.
func (c *checker) prepare() {
	config := c.Config
	c.search = analyze.Options{
		Runtime:  runtime.Options{ErrorPrecedence: config.ErrorPrecedence},
		NoReduce: config.NoReduce, MaxStates: config.MaxStates, Values: config.Values, Cancel: c.ctx.Done(),
	}
	if c.Folder != nil {
		c.search.Runtime.FindProcess = c.Folder.FindProcess
	}
	c.rules = config.Rules()
	for i, rule := range c.rules[len(c.rules)-len(config.Properties):] {
		if c.isWhole() && config.Level(rule) != rules.Off {
			rule.Check = config.Properties[i].Bind(c.doc, &c.search)
		}
	}
}

// space explores the model on the first call. It returns nil if the model is not verified.
func (c *checker) space() analyze.Space {
	if !c.explored && !c.Quick && c.isWhole() {
		c.explored, c.states = true, verify.Explore(c.doc, c.search)
	}
	return c.states
}

// isWhole reports whether the file was read as its author meant it, and has an author.
func (c *checker) isWhole() bool {
	return !c.doc.Broken && c.doc.Root() != nil && (c.doc.BPMN == nil || !c.doc.BPMN.Compiled)
}

func (c *checker) runRules() {
	pass := &rules.Pass{Document: c.doc, Space: c.space}
	if c.Folder != nil {
		pass.ReadSibling = c.Folder.Read
	}
	for _, rule := range c.rules {
		if c.runs(rule) && c.ctx.Err() == nil {
			pass.Options = c.Config.RuleOptions[rule.Name]
			c.add(pass.Run(rule))
		}
	}
}

func (c *checker) runs(rule *rules.Rule) bool {
	return rule.Check != nil && rule.Formats.Has(c.doc.Format) && c.Config.Level(rule) != rules.Off &&
		(!rule.Verifies || !c.Quick) && (rule.OnBroken || c.isWhole())
}

// conclusive reports whether a rule ran and saw all that it needs, so that its silence means something.
func (c *checker) conclusive(name string) bool {
	return c.isWhole() && slices.ContainsFunc(c.rules, func(rule *rules.Rule) bool {
		return rule.Name == name && c.runs(rule) && (!rule.Verifies || c.space() != nil && c.space().Complete())
	})
}

// add rates diagnostics. Errors are certain: one that rests on an assumption is at most a warning, whatever the config says.
func (c *checker) add(diagnostics []*rules.Diagnostic) {
	for _, d := range diagnostics {
		severity := c.Config.Level(d.Rule)
		if len(d.Assumes) > 0 {
			severity = min(severity, rules.Warning)
		}
		if d.AtMost != rules.Off {
			severity = min(severity, d.AtMost)
		}
		if severity != rules.Off {
			c.found = append(c.found, &rated{Diagnostic: d, severity: severity})
		}
	}
}

func (c *checker) ruleNames() []string {
	names := make([]string, len(c.rules))
	for i, rule := range c.rules {
		names[i] = rule.Name
	}
	return names
}
