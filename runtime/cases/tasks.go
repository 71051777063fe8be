package cases

import (
	"slices"

	"caselint/model"
)

func (m *Machine) unmark(stage int) {
	m.marked = slices.DeleteFunc(m.marked, func(t trigger) bool { return m.Groups[t.group].Condition.Stage == stage })
}

// startMarkedTasks starts the tasks whose entries fired in this step and whose stages have not ended since (C4).
func (m *Machine) startMarkedTasks() {
	if len(m.marked) > 1 {
		slices.SortStableFunc(m.marked, func(a, b trigger) int { return a.group - b.group })
	}
	last := model.None
	for _, t := range m.marked {
		if task := m.Groups[t.group].Condition.Task; task != last && m.open() {
			m.startTask(task, t)
			last = task
		}
	}
	m.marked = m.marked[:0]
}

func (m *Machine) startTask(task int, cause trigger) {
	switch skip := m.Tasks[task].SkipIf; {
	case m.State.Tasks[task]&IsRunning != 0 || m.State.awaitsRetry(task): // never two runs at once (C21)
	case m.State.Tasks[task]&HasRun != 0: // C23
		m.unsure(RunOnceIsSilent)
		m.note(ReusedTask, task, cause)
		m.instant = append(m.instant, task)
	case skip != nil && m.test(skip, noTrigger): // C24
		m.State.setRun(task, RunSkipped)
		m.note(SkippedTask, task, cause)
		if !m.unsure(SkippedNeverCompletes) {
			m.instant = append(m.instant, task)
		}
	case m.open():
		m.run(task, cause)
	}
}

func (m *Machine) run(task int, cause trigger) {
	m.State.Tasks[task] &^= HasQuit
	m.State.setRun(task, IsRunning)
	m.note(StartedTask, task, cause)
	if clock := m.Tasks[task].Clock; clock != model.None {
		m.arm(clock)
	}
}

func (m *Machine) stop(task int, status TaskBits) {
	m.State.setRun(task, status)
	if clock := m.Tasks[task].Clock; clock != model.None {
		m.State.Clocks[clock] = 0
	}
}

func (m *Machine) complete(task int) {
	m.stop(task, RunCompleted)
	m.State.Tasks[task] |= IsDone
	if m.Tasks[task].Once {
		m.State.Tasks[task] |= HasRun
	}
	m.write(m.Tasks[task].Writes)
	m.note(CompletedTask, task, noTrigger)
	m.raise(TaskCompleted, task)
}

// fail ends a task that failed, or that a user ended (C25).
func (m *Machine) fail(in Input) {
	task := in.Subject
	if in.Reason == UserExited {
		m.stop(task, RunCancelled)
		m.note(CancelledTask, task, noTrigger)
	} else {
		m.stop(task, RunFailed)
		m.note(FailedTask, task, noTrigger)
		if !m.Plan.ExitsOnTaskFailure {
			return
		}
	}
	m.State.Tasks[task] |= HasQuit
	if m.Plan.UsesTaskExitRules {
		m.raise(TaskExited, task)
	}
}

// cancel stops a task if it is running or waits for a retry. That triggers nothing (C25).
func (m *Machine) cancel(task int, cause trigger) {
	if m.State.Tasks[task]&IsRunning != 0 || m.State.awaitsRetry(task) {
		m.stop(task, RunCancelled)
		m.note(CancelledTask, task, cause)
	}
}

// decision is the agent's decision, by index (C27).
type decision struct {
	enter, complete, exit, run, cancel []int
	close                              Phase // Unstarted for none
}

// decide takes the agent's decision as one step, whose signals reach the rules like any other.
func (m *Machine) decide(d *decision) {
	m.begin(Input{Kind: Edit, Subject: model.None})
	for _, task := range d.cancel {
		m.cancel(task, noTrigger)
	}
	for _, stage := range d.exit {
		m.end(stage, false, noTrigger)
	}
	for _, stage := range d.complete {
		m.end(stage, true, noTrigger)
	}
	if d.close != Unstarted {
		m.close(d.close, noTrigger)
		return
	}
	if slices.ContainsFunc(d.enter, func(stage int) bool { return m.Stages[stage].Secondary }) {
		m.stopAllWork(noTrigger, nil) // C16
	}
	for _, stage := range d.enter {
		m.enter(stage, noTrigger)
	}
	for _, task := range d.run {
		m.startTask(task, noTrigger)
	}
	m.settle()
}
