case: A gap between two ratios
fields:
  loan: {type: int, min: 1000, input: true}
  value: {type: int, min: 1000, input: true}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: A}]
    complete:
      - {when: AllRequiredTasksDone, if: loan / value <= 0.8} # want error case-can-get-stuck: loan = 850000, value = 1000000
      - {when: AllRequiredTasksDone, if: loan / value >= 0.9}
