case: Exclusive
fields: {small: {type: bool, input: true}}
stages:
  - {name: Intake, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - name: Committee
    required: true
    entry: [{when: {stageCompleted: Intake}, if: "!small"}] # want error case-can-get-stuck: cannot complete without stage "Committee", but passes it by for stage "Pay"
    tasks: [{name: B}]
  - name: Pay
    required: true
    entry: [{when: {stageCompleted: Intake}, if: small}, {when: {stageCompleted: Committee}}]
    tasks: [{name: C}]
