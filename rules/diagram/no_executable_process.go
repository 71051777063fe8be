package diagram

import (
	"slices"

	"caselint/rules"
)

var noExecutableProcess = &rules.Rule{
	Name:     "no-executable-process",
	Severity: rules.Warning,
	Preset:   rules.All,
	Formats:  rules.BPMN,
	Summary:  "No process of a file is marked as executable.",
	Why: "Camunda and Flowable deploy only processes with isExecutable=\"true\", and the rules about running a model skip " +
		"the others. Maestro ignores the attribute.",
	Covers: []string{"camunda-compat:executable-process"},
	Bad: rules.Example{Form: rules.BPMNBody, Text: `
<process id="draft"/>
<process id="order">
  <task id="ship"/>
</process>
`},
	Good: rules.Example{Form: rules.BPMNBody, Text: `
<process id="billing" isExecutable="true"/>
<process id="order">
  <task id="ship"/>
</process>
`},
	Check: checkNoExecutableProcess,
}

func checkNoExecutableProcess(p *rules.Pass) {
	if processes := p.BPMN.Processes; len(processes) > 0 && !slices.ContainsFunc(processes, p.BPMN.Runs) {
		p.Reportf(processes[0].Element, "neither %s nor any other in the file is executable", processes[0].Mention()).
			Helpf(`set isExecutable="true" on the process that an engine is to run`)
	}
}
