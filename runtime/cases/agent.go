package cases

import (
	"cmp"

	"caselint/model"
)

// decide takes the Case Manager agent's decision, or its hand-over to a person (C27).
func (s *session) decide(d *model.Decision) error {
	if !s.program.Plan.Agent {
		return reject("the plan does not enable the Case Manager agent, so nothing can decide for it")
	}
	if d == nil {
		return reject("the decision is empty; give enter, complete, exit, run, cancel, close or escalate")
	}
	resolved, err := s.resolve(d)
	if err != nil {
		return err
	}
	s.prepare(Input{Kind: Edit, Subject: model.None})
	action := "decide"
	if d.Escalate {
		action = "escalate"
	}
	s.record(model.TraceEntry{Kind: model.TraceOperator, Action: action})
	s.machine.decide(resolved)
	s.conclude()
	s.escalated = d.Escalate
	return nil
}

func (s *session) resolve(d *model.Decision) (*decision, error) {
	var first error
	each := func(names []string, find func(string) (int, error)) (indices []int) {
		for _, name := range names {
			index, err := find(name)
			first, indices = cmp.Or(first, err), append(indices, index)
		}
		return indices
	}
	ending := map[int]bool{}
	activeStage := func(name string) (int, error) {
		stage, err := s.program.stageNamed(name)
		if err == nil && (s.state.Stages[stage]&IsActive == 0 || ending[stage]) {
			return stage, reject("stage %q cannot end, as it is not active", s.program.Stages[stage].Label())
		}
		ending[stage] = true
		return stage, err
	}
	task := func(name string) (int, error) { return s.program.taskNamed(name, func(int) bool { return true }) }
	r := &decision{
		enter: each(d.Enter, s.program.stageNamed), complete: each(d.Complete, activeStage), exit: each(d.Exit, activeStage),
		run: each(d.Run, task), cancel: each(d.Cancel, task),
	}
	switch d.Close {
	case model.StatusCompleted:
		r.close = ClosedCompleted
	case model.StatusExited:
		r.close = ClosedExited
	case "":
	default:
		first = cmp.Or(first, reject("a decision closes a case as completed or exited, not as %q", d.Close))
	}
	return r, first
}
