case: Third string
fields: {decision: string}
stages:
  - name: Decide
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Ask, writes: [decision]}]
    complete:
      - {when: AllRequiredTasksDone, if: decision == "approve"} # want warning case-can-get-stuck: decision can be something other than
      - {when: AllRequiredTasksDone, if: decision == "reject"}
