# A rework loop, a deadline, a request, a late task, a skipped one, and a stage that can never start.
case: Permit
fields:
  verdict: {values: [grant, rework, refuse]}
  fee: {type: int, min: 0, input: true}
events:
  Objection:
stages:
  - name: Apply
    required: true
    entry:
      - when: CaseStarted
    reentry:
      - when: {stageExited: Examine}
        if: verdict == "rework"
    tasks:
      - {name: Fill in}
      - {name: Pay fee, skipIf: fee == 0}
  - name: Examine
    required: true
    sla: {within: P10D}
    entry:
      - when: {stageCompleted: Apply}
    tasks:
      - {name: Read}
      - {name: Judge, writes: [verdict], emits: Judged}
      - {name: Ask expert, entry: [{when: Requested}]}
      - {name: File notes, required: false, entry: [{when: {taskCompleted: Read}}]}
      - {name: Chase, required: false, entry: [{when: {slaBreached: Examine}}]}
    exit:
      - {when: Judged, if: verdict == "rework"}
      - {when: Judged, if: verdict == "refuse", action: exit-case}
  - name: Hearing
    secondary: true
    entry:
      - when: Objection
    tasks:
      - {name: Hear}
    complete:
      - {when: AllRequiredTasksDone, action: return-to-origin}
  - name: Refund
    entry:
      - when: CaseStarted
        if: fee < 0
    tasks:
      - {name: Pay back}
