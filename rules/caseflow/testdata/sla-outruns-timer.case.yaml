case: An SLA always cuts a longer timer short, and starts it again
stages:
  - name: Wait
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P1D}
    tasks: [{name: Cool off, after: P2D}]
  - name: Escalate
    secondary: true
    entry: [{when: {slaBreached: Wait}}] # want error case-can-get-stuck: "Escalate" is entered again and again
    tasks: [{name: Chase}]
    complete: [{when: AllRequiredTasksDone, action: return-to-origin}]
