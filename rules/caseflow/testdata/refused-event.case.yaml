case: A stage waits for an event that its guard will refuse
fields: {ok: bool}
events: {Signed: }
stages:
  - name: Contract
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Check, writes: [ok]}]
    complete: [{when: Signed, if: ok == true}] # want error case-can-get-stuck: needs `ok == true`, but ok = false
