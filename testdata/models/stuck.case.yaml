case: Claim
fields: {valid: bool}
stages:
  - name: Intake
    required: true
    entry: [{when: CaseStarted}]
    tasks:
      - {name: Check policy, writes: [valid], emits: PolicyChecked}
      - {name: Register}
    exit:
      - {name: Invalid, when: PolicyChecked, if: "!valid"}
