# The search leaves the order of the SLA and the second timer free, but two days are less than five.
case: Timers
stages:
  - name: Wait
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P5D}
    tasks: [{name: First, after: P1D}, {name: Second, after: P1D}]
    exit: [{when: {slaBreached: Wait}}] # want warning required-stage-exit-uncaught: durations do not allow
