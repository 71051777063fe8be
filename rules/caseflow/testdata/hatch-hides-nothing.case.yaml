# The way out by withdrawal does not count as progress.
case: Hatch
fields: {ok: bool}
events: {Withdrawn: }
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Look, writes: [ok]}
      - {name: Stamp, entry: [{when: {taskCompleted: Look}, if: ok}]} # want error case-can-get-stuck: task "Stamp" is waited for but does not start
  - name: Withdraw
    secondary: true
    entry: [{when: Withdrawn}]
    tasks: [{name: Confirm}]
    complete: [{when: AllRequiredTasksDone, action: exit-case}]
