case: A second string is in doubt where it is blamed, and not where a run only passes through it
fields: {papers: string, risk: string, late: bool}
stages:
  - name: Papers
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Check, writes: [papers]}]
    complete: [{when: AllRequiredTasksDone, if: papers == "ok"}] # want warning case-can-get-stuck: papers can be something other than "ok"
  - name: Risk
    required: true
    entry: [{when: {stageCompleted: Papers}}]
    tasks: [{name: Rate, writes: [risk]}, {name: File, writes: [late]}]
    exit:
      - {when: {taskCompleted: Rate}, if: risk == "high", action: exit-case}
      - {when: {taskCompleted: File}, if: late} # want error required-stage-exit-uncaught: nothing takes over
