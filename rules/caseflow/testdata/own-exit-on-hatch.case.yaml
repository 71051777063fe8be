case: Own exit
fields: {ok: bool}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    sla: {within: P5D}
    tasks: [{name: Look, writes: [ok]}]
    complete: [{when: AllRequiredTasksDone, if: ok}] # want warning case-can-get-stuck: the stage is not freed by its exit rule
    exit: [{when: {slaBreached: Check}, action: exit-case}]
