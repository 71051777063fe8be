// Package suite is the `test` command: it finds scenario files, runs them, and reports the results and the coverage.
package suite

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	goruntime "runtime"
	"slices"
	"strings"
	"sync"

	"caselint/internal/atomicfile"
	"caselint/internal/load"
	"caselint/internal/term"
	"caselint/parse/eventlog"
	"caselint/scenario"
)

// Formats lists the values of --format.
func Formats() []string { return []string{"text", "json", "junit"} }

// Options say which scenarios to run and how to report them.
type Options struct {
	Paths  []string // scenario files and folders
	Loader *load.Loader
	Model  string // if set, the model of every scenario
	Run    string // a regular expression for names or paths
	Update bool
	// MinCoverage is the percentage that each model must reach.
	MinCoverage float64

	Format  string
	JUnit   string // a file to write as well
	Verbose bool
	Out     io.Writer
}

// Results are those of one run of the command.
type Results struct {
	Passed bool
	// Coverage has a report for each model that has a scenario.
	Coverage []*scenario.Report
}

// test is one scenario file.
type test struct {
	path    string
	file    *eventlog.File
	group   *group
	err     error // why it could not be run
	failure *scenario.Failure
	updated bool
	note    string // why it could not be updated
}

func (t *test) name() string {
	if t.file == nil || t.file.Scenario.Name == "" {
		return t.path
	}
	return t.file.Scenario.Name
}

// group is a model with its scenarios.
type group struct {
	path   string
	tests  []*test
	load   func() (*scenario.Coverage, error)
	report *scenario.Report // nil if the model could not be loaded
}

func (g *group) failures() (count int) {
	for _, t := range g.tests {
		if t.failure != nil || t.err != nil {
			count++
		}
	}
	return count
}

type suite struct {
	Options
	tests    []*test
	groups   []*group
	untested []string // models that lie among the scenarios and have none
}

// Run runs the scenarios. If any cannot be read, that is an error, which comes after the others have been run and reported.
func Run(ctx context.Context, o Options) (*Results, error) {
	match, err := o.check()
	if err != nil {
		return nil, err
	}
	s := &suite{Options: o}
	if err := s.gather(ctx, match); err != nil {
		return nil, err
	}
	inParallel(ctx, s.tests, s.run)
	inParallel(ctx, s.groups, func(g *group) {
		if coverage, err := g.load(); err == nil {
			g.report = coverage.Report()
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	results := &Results{Passed: true}
	for _, g := range s.groups {
		if g.report != nil {
			results.Coverage = append(results.Coverage, g.report)
		}
		results.Passed = results.Passed && g.failures() == 0 && !s.fallsShort(g)
	}
	return results, errors.Join(s.write(results), s.unrun())
}

func (o *Options) check() (*regexp.Regexp, error) {
	match, err := regexp.Compile(o.Run)
	switch {
	case err != nil:
		return nil, fmt.Errorf("--run: %w", err)
	case !slices.Contains(Formats(), o.Format):
		return nil, fmt.Errorf("--format must be one of %s, not %q", strings.Join(Formats(), ", "), o.Format)
	case !(o.MinCoverage >= 0 && o.MinCoverage <= 100):
		return nil, errors.New("--min-coverage must be a percentage from 0 to 100")
	}
	return match, nil
}

func inParallel[T any](ctx context.Context, items []T, do func(T)) {
	queue := make(chan T)
	var workers sync.WaitGroup
	for range min(len(items), goruntime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for item := range queue {
				do(item)
			}
		})
	}
	for i := 0; i < len(items) && ctx.Err() == nil; i++ {
		queue <- items[i]
	}
	close(queue)
	workers.Wait()
}

func (s *suite) run(t *test) {
	if t.err != nil {
		return
	}
	defer func() {
		if fault := recover(); fault != nil { // it must not cost the results of the others
			t.err = fmt.Errorf("cannot run %s: internal error: %v; please report this", t.path, fault)
		}
	}()
	coverage, err := t.group.load()
	if err == nil && s.Update {
		err = t.update(coverage.Model)
	}
	if t.err = err; err == nil {
		t.failure = coverage.Check(&t.file.Scenario)
	}
}

func (t *test) update(m *scenario.Model) error {
	data, err := m.Update(t.file)
	if err != nil {
		t.note = "not updated: " + err.Error()
	}
	if data == nil {
		return nil
	}
	t.file, t.updated = eventlog.ParseScenario(t.path, data), true
	return atomicfile.Write(t.path, data)
}

func (s *suite) fallsShort(g *group) bool {
	return g.report != nil && g.report.Percent() < s.MinCoverage
}

// unrun returns why scenarios could not be run, each reason once.
func (s *suite) unrun() error {
	var errs []error
	seen := map[string]bool{}
	for _, t := range s.tests {
		if t.err != nil && !seen[t.err.Error()] {
			seen[t.err.Error()], errs = true, append(errs, t.err)
		}
	}
	return errors.Join(errs...)
}

func (s *suite) write(results *Results) error {
	out := bufio.NewWriter(s.Out)
	var err error
	switch s.Format {
	case "json":
		err = s.writeJSON(out, results.Passed)
	case "junit":
		err = s.writeJUnit(out)
	default:
		s.writeText(out, term.For(s.Out), results.Passed)
	}
	if s.JUnit != "" {
		err = errors.Join(err, atomicfile.Stream(s.JUnit, s.writeJUnit))
	}
	return errors.Join(err, out.Flush())
}
