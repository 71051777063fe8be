# The shorter timer always fires first, so the SLA's exit cannot.
case: Timers
stages:
  - name: Wait
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P5D}
    tasks: [{name: Cool off, after: P2D}]
    exit: [{when: {slaBreached: Wait}}] # want warning rule-never-fires: its event never comes
