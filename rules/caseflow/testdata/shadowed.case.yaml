case: Shadowed
fields: {score: number}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Score, writes: [score], emits: Scored}]
    exit:
      - {name: Doubtful, when: Scored, if: score > 0.5, action: exit-case}
      - {name: Certain, when: Scored, if: score > 0.9, action: complete-case} # want warning rule-never-fires: "Doubtful" of stage "Check" always fires first
