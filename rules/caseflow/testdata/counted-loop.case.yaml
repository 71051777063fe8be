# A counter ends the loop, and has few states.
case: Counted
fields: {ok: bool, tries: {type: int, default: 0}}
stages:
  - name: Pay
    required: true
    entry: [{when: CaseStarted}]
    reentry: [{when: {stageExited: Pay}}]
    tasks: [{name: Charge, writes: [ok], set: {tries: tries + 1}, emits: Charged}]
    exit:
      - {when: Charged, if: "!ok && tries >= 3", action: exit-case}
      - {when: Charged, if: "!ok"}
