case: Nested lanes
events: {Query: , Audit: }
stages:
  - {name: Work, required: true, entry: [{when: CaseStarted}], tasks: [{name: A}]}
  - name: Ask
    secondary: true
    entry: [{when: Query}]
    tasks: [{name: B}]
    complete: [{when: AllRequiredTasksDone, action: return-to-origin}] # want error case-can-get-stuck: returns to its origin, but the case did not come there from another primary stage
  - {name: Look, secondary: true, entry: [{when: Audit}], tasks: [{name: C}], complete: [{when: AllRequiredTasksDone, action: exit-case}]}
