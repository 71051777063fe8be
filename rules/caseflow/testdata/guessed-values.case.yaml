case: A value that was only guessed at is no certain cause of a fault
fields: {due: string, grace: string, order: object, limit: int, rates: object, code: string}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: A, writes: [due, grace, order, limit, rates, code]}
      - {name: B, skipIf: 'timestamp(due) + duration(grace) > timestamp("2030-01-01T00:00:00Z")'}
      - {name: C, skipIf: order.total > limit}
      - {name: D, skipIf: "rates[code] > 1"} # want warning guard-can-fault: rates can be
