case: Agent
agent: true
fields: {ok: bool}
stages:
  - name: Check
    required: true
    entry: [{when: CaseStarted}]
    tasks: [{name: Look, writes: [ok], emits: Looked}]
    exit: [{when: Looked, if: "!ok"}] # want warning required-stage-exit-uncaught: the Case Manager agent
