# Whether the request is possible depends on a value that nothing has read yet.
case: Open value
fields: {allowed: bool}
stages:
  - name: Work
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Check, writes: [allowed]}
      - {name: Sign, required: true, entry: [{when: Requested, if: allowed == true}]} # want error case-can-get-stuck: task "Sign"
