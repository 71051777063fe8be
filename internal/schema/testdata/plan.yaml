case: Every key
description: text
agent: true
fields:
  a: bool
  b: {type: number, description: text, values: [1, 2], min: 0, max: 5, default: 1, input: true}
events:
  Quiet:
  Loud: {description: text, writes: [a]}
sla: {name: Due, description: text, within: P2D, atRisk: 80, if: a}
complete: [{when: AllRequiredStagesCompleted}]
exit: WHEN Quiet
stages:
  - name: One
    description: text
    required: true
    secondary: false
    sla: [{within: P1D}]
    entry: {name: Go, description: text, when: CaseStarted, if: a, interrupt: true}
    reentry:
      - when: {stageCompleted: One}
      - when: {stageEntered: One}
      - when: {stageExited: One}
    complete:
      - {when: {taskCompleted: [Work]}, action: advance}
    exit:
      - when: {fieldChanged: a}
      - when: {slaAtRisk: One}
      - when: {slaBreached: case}
    tasks:
      - {name: Work, description: text, type: human, required: true, writes: a, emits: Done, set: {b: b + 1}, once: true, skipIf: a}
      - {name: Wait, after: PT1H, entry: [{when: Loud}]}
