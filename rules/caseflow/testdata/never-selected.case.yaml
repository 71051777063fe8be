case: Only one of two required stages can be selected
stages:
  - {name: Work, entry: [{when: CaseStarted}], tasks: [{name: A}], complete: [{when: AllRequiredTasksDone, action: wait-for-selection}]}
  - {name: Left, required: true, entry: [{when: Selected}], tasks: [{name: B}]} # want error case-can-get-stuck: only when a person selects it
  - {name: Right, required: true, entry: [{when: Selected}], tasks: [{name: C}]} # want error case-can-get-stuck: only when a person selects it
