case: A reminder that is still to come does not free a stuck stage
fields: {ok: bool}
stages:
  - name: Work
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P2D, atRisk: 50}
    tasks: [{name: Check, writes: [ok]}, {name: Remind, required: false, entry: [{when: {slaAtRisk: Work}}]}]
    complete: [{when: AllRequiredTasksDone, if: ok}] # want error case-can-get-stuck: needs `ok`
