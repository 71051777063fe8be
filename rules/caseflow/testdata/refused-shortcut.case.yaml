case: A shortcut that refuses an outside event is not why the regular way is blocked
fields: {ok: {type: bool, input: true}, urgent: {type: bool, default: false}}
events: {Hurry: {writes: [urgent]}}
stages:
  - name: Check
    entry: [{when: CaseStarted}]
    tasks: [{name: A}]
    complete: [{when: AllRequiredTasksDone, if: ok}] # want error case-can-get-stuck: needs `ok`
  - name: Pay
    required: true
    entry: [{when: {stageCompleted: Check}}, {when: Hurry, if: urgent && ok}]
    tasks: [{name: B}]
