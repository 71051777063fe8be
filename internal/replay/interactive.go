package replay

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"caselint/internal/atomicfile"
	"caselint/internal/overwrite"
	"caselint/internal/term"
	"caselint/internal/timeline"
	"caselint/lint/files"
	"caselint/model"
	"caselint/parse/eventlog"
	"caselint/runtime"
	"caselint/runtime/bpmn"
	"caselint/runtime/bpmn/net"
)

const interactiveHelp = `NUMBER         take that input
{"type": …}    take any event, written as in a log
advance P2D    move the clock
undo           take back the last event
state          show the stages and variables
save FILE      write the run as a scenario
quit`

// session is a run that a person steers.
type session struct {
	Options
	printer *timeline.Printer
	lines   *bufio.Scanner
	events  []model.Event
	marks   []int // the number of events before each of the person's steps
	inputs  []runtime.Input
	saved   []string
	splits  map[string]*net.Node // see freeSplits
}

// Interact lets a person take one input at a time, until the input ends. If the options name a log, the run starts from its end.
func Interact(ctx context.Context, o Options) error {
	s := &session{Options: o, lines: bufio.NewScanner(o.In), printer: &timeline.Printer{Out: o.Out, Style: term.For(o.Out), Model: o.Model}}
	s.lines.Buffer(nil, eventlog.MaxEventSize)
	s.splits = bpmn.FreeSplits(o.Model.Engine)
	if o.Log != "" {
		if err := s.resume(ctx); err != nil {
			return err
		}
	}
	s.printer.Line(0, s.printer.Style.Dim, "Type the number of an input, or help.")
	s.offer()
	for {
		line, ok := s.ask(">")
		if !ok || line == "quit" || line == "q" || line == "exit" {
			return s.lines.Err()
		}
		if err := s.obey(line); err != nil {
			s.printer.Line(0, s.printer.Style.Bad, "%v", err)
		}
	}
}

func (s *session) ask(prompt string) (string, bool) {
	fmt.Fprint(s.Out, s.printer.Style.Accent(term.Safe(prompt))+" ")
	ok := s.lines.Scan()
	if !ok || !term.IsTerminal(s.Out) {
		fmt.Fprintln(s.Out, term.Safe(s.lines.Text())) // nothing has echoed it
	}
	return strings.TrimSpace(s.lines.Text()), ok
}

func (s *session) obey(line string) error {
	command, argument, _ := strings.Cut(line, " ")
	argument = strings.TrimSpace(argument)
	switch number, err := strconv.Atoi(line); {
	case err == nil && (number < 1 || number > len(s.inputs)):
		return fmt.Errorf("there is no input %d", number)
	case err == nil:
		s.take(s.withValues(&s.inputs[number-1]))
	case command == "advance":
		return s.obey(eventlog.FormatEvent(&model.Event{Type: model.EventAdvance, By: argument}))
	case strings.HasPrefix(line, "{"):
		event, err := eventlog.ParseEvent(line)
		if err != nil {
			return err
		}
		s.take(event)
	case command == "undo" && len(s.marks) == 0:
		return errors.New("there is nothing to undo")
	case command == "undo":
		last := len(s.marks) - 1
		s.printer.Line(0, nil, "undone: %s", runtime.Describe(s.Model.Engine, &s.events[len(s.events)-1]))
		s.events, s.marks = s.events[:s.marks[last]], s.marks[:last]
	case command == "state":
		snapshot := s.instance().Snapshot()
		s.printer.State(&snapshot)
		if len(snapshot.Variables) > 0 {
			s.printer.Line(1, nil, "variables: %s", model.FormatValues(snapshot.Variables))
		}
		return nil
	case command == "save":
		return s.save(argument)
	case line != "":
		fmt.Fprintln(s.Out, interactiveHelp)
		return nil
	}
	s.offer()
	return nil
}

func (s *session) offer() {
	instance, p := s.instance(), s.printer
	s.inputs = instance.Inputs()
	fmt.Fprintln(s.Out)
	if len(s.events) > 0 && instance.Status() != model.StatusOpen {
		p.State(new(instance.Snapshot()))
	}
	for i, input := range s.inputs {
		if input.Progress {
			p.Line(0, nil, "[%d] %s", i+1, input.Label)
		} else {
			p.Line(0, p.Style.Dim, "[%d] %s (escape hatch)", i+1, input.Label)
		}
	}
}

// withValues asks for what an input writes. An answer is JSON, or else a string.
func (s *session) withValues(input *runtime.Input) model.Event {
	event := input.Event
	// Unless activities wait, a token runs on past the person, and round any loop that a first flow leads into.
	event.Hold = event.Type == model.EventStart && len(s.splits) > 0
	for _, variable := range input.Writes {
		examples := s.Model.Values(variable)
		if len(examples) == 0 && event.Type != model.EventSet {
			continue // no condition reads it
		}
		answer, _ := s.ask(fmt.Sprintf("%s, such as %s?", variable, strings.Trim(model.FormatValue(examples), "[]")))
		var value any
		if answer == "" && len(examples) > 0 {
			value = examples[0]
		} else if json.Unmarshal([]byte(answer), &value) != nil {
			value = answer
		}
		if event.Data == nil {
			event.Data = map[string]any{}
		}
		event.Data[variable] = value
	}
	return event
}

func (s *session) save(path string) error {
	if path == "" {
		return errors.New("say where: save NAME.scenario.json")
	}
	if filepath.Ext(path) == "" {
		path += ".scenario.json"
	}
	if err := overwrite.Check(path, s.Model.Source.Path); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil && !slices.Contains(s.saved, path) {
		if answer, _ := s.ask(path + " exists; replace it (yes or no)?"); answer != "yes" && answer != "y" {
			return errors.New("nothing was saved")
		}
	}
	name, _, _ := strings.Cut(filepath.Base(path), ".")
	saved := &model.Scenario{Name: name, Model: files.Relative(filepath.Dir(path), s.Model.Source.Path), Events: s.events}
	saved.Expect = s.Model.Outcome(runtime.Play(s.Model.Engine, saved))
	if err := atomicfile.Write(path, eventlog.Format(saved)); err != nil {
		return err
	}
	s.saved = append(s.saved, path)
	s.printer.Line(0, s.printer.Style.Good, "saved %s", path)
	return nil
}
