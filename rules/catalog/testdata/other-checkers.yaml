# The checks of other tools. A rule names those that it replaces in Covers; a check that no rule covers needs a note.
- tool: Maestro's case validator
  about: >-
    The checks of `uip maestro case validate`, as UiPath's published skills and tests report them. We did not run it, and it changes between releases. The numbers are ours.
  checks:
    - {id: "V1", finds: "No version or id; a version that is too new; an unknown type or unit", note: "A newer version is read by its shape, and is no finding"}
    - {id: "V2", finds: "A retired kind of rule"}
    - {id: "V3", finds: "`selectedStageId` from version 30 on"}
    - {id: "V4", finds: "Nothing completes the case"}
    - {id: "V5", finds: "Waiting for required stages when there is none"}
    - {id: "V6", finds: "Waiting for required tasks when there is none"}
    - {id: "V7", finds: "A stage with no entry"}
    - {id: "V8", finds: "A stage with no way to complete or end"}
    - {id: "V9", finds: "A task with no entry"}
    - {id: "V10", finds: "An empty stage, or a placeholder task"}
    - {id: "V11", finds: "A task name used twice"}
    - {id: "V12", finds: "A rule name used twice"}
    - {id: "V13", finds: "Two equal exits on one stage"}
    - {id: "V14", finds: "A list of tasks that is empty or reaches into another stage"}
    - {id: "V15", finds: "A stage entered on a task's event"}
    - {id: "V16", finds: "`task-exited` where it cannot stand"}
    - {id: "V17", finds: "Waiting for the exit of a stage that has none"}
    - {id: "V18", finds: "Manual selection with only one of its two halves"}
    - {id: "V19", finds: "A stage entry on the event that closes the case"}
    - {id: "V20", finds: "An unguarded exit beside a guarded completion"}
    - {id: "V21", finds: "A connector rule with no connector or operation"}
    - {id: "V22", finds: "An unknown SLA or escalation"}
    - {id: "V23", finds: "An SLA with no id or name, or with too few minutes"}
    - {id: "V24", finds: "A repeated SLA id; an SLA after the default; an unknown SLA key"}
    - {id: "V25", finds: "An undeclared variable"}
    - {id: "V26", finds: "Planning notation left in a value"}
    - {id: "V27", finds: "A guard on the condition, not on its rule"}
    - {id: "V28", finds: "An output whose id is missing, shared or at odds with its variable"}
    - {id: "V29", finds: "An untyped output or an empty input"}
    - {id: "V30", finds: "An input in the wrong form for its task"}
    - {id: "V31", finds: "A connector whose resource key or context is wrong"}
    - {id: "V32", finds: "A literal resource, or bindings that do not pair up"}
    - {id: "V33", finds: "A human task with no title or an old-style recipient; an empty required input"}
    - {id: "V34", finds: "The variable type `number`"}
    - {id: "V35", finds: "A trigger that `entry-points.json` lacks"}
    - {id: "V36", finds: "An edge at a secondary stage"}
    - {id: "V37", finds: "An entry that names no existing stage"}
    - {id: "--sdd", finds: "A plan that differs from its design document", note: "Not checked: the document is prose, outside the plan"}
- tool: Maestro's case designer
  about: >-
    What the designer or UiPath's builder library refuses.
  checks:
    - {id: "D1", finds: "An empty or repeated label, or a reserved character in a name"}
    - {id: "D2", finds: "An assignment in an expression"}
    - {id: "D3", finds: "An SLA with a count out of range, a repeated name, or no condition before the default"}
    - {id: "D4", finds: "An incomplete escalation"}
    - {id: "D5", finds: "A required secondary stage or ad-hoc task"}
    - {id: "D6", finds: "A `task-exited` rule that is set up wrongly"}
- tool: Case defects that pass Maestro's validator
  about: >-
    Known from reports of live runs, or following from the [semantics](../case-semantics.md).
  checks:
    - {id: "U1", finds: "A required stage exits and the case stays open"}
    - {id: "U2", finds: "A decision leaves some values with no next stage"}
    - {id: "U3", finds: "An active stage has nothing left to wait for"}
    - {id: "U4", finds: "An awaited task has a guard that can be false"}
    - {id: "U5", finds: "Waiting for a kind of end that the stage never has"}
    - {id: "U6", finds: "A secondary stage ends and nothing follows"}
    - {id: "U7", finds: "Required stages on branches that exclude each other"}
    - {id: "U8", finds: "No first stage, a stage that no run enters, or tasks that wait for each other"}
    - {id: "U9", finds: "A rule in a slot where the engine has none"}
    - {id: "U10", finds: "Waiting for an ad-hoc task"}
    - {id: "U11", finds: "Only outside events close the case"}
    - {id: "U12", finds: "`exitToStageId` with no entry to match"}
    - {id: "U13", finds: "Alternative stages that open together"}
    - {id: "U14", finds: "An exit and a completion on one event"}
    - {id: "U15", finds: "A return to origin with no origin to return to"}
    - {id: "U16", finds: "An entry into an active stage"}
    - {id: "U17", finds: "A task that runs on into a re-entry"}
    - {id: "U18", finds: "An interruption that strands a required stage"}
    - {id: "U19", finds: "A secondary stage marked as non-interrupting"}
    - {id: "U20", finds: "A loop whose guard never changes"}
    - {id: "U21", finds: "An optional task after the last required one"}
    - {id: "U22", finds: "A stage entered on its own SLA"}
    - {id: "U23", finds: "A sequence that runs in parallel"}
    - {id: "U24", finds: "A guard that reads a property of an unset variable"}
    - {id: "U25", finds: "A guard that reads a variable before anything writes it"}
    - {id: "U26", finds: "A comparison with an impossible value, or a loose one"}
    - {id: "U27", finds: "A guard that reads its own event"}
    - {id: "U28", finds: "A guard that reads an output which may come late"}
    - {id: "U29", finds: "A task that is skipped although it is needed"}
    - {id: "U30", finds: "A task's flag inside its `data`"}
    - {id: "U31", finds: "`timer` in place of `timerType`"}
    - {id: "U32", finds: "An object or array as a default"}
    - {id: "U33", finds: "An expression that is never evaluated, or `response` outside a connector"}
    - {id: "U34", finds: "A placeholder in a connector"}
    - {id: "U35", finds: "A file output that is no attachment"}
    - {id: "U36", finds: "A layout of only some nodes"}
    - {id: "U37", finds: "A very long expression", note: "The limit is not published, so ours is a guess"}
    - {id: "U38", finds: "`adhoc` used to carry a guard"}
- tool: Maestro's manual
  about: >-
    The design guidelines for exit rules, and the limits on event subprocesses.
  checks:
    - {id: "manual:simple-complete-rules", finds: "Exception logic in a complete rule"}
    - {id: "manual:watch-written-fields", finds: "An exit that watches a field which no task writes"}
    - {id: "manual:live-exits", finds: "An exit that never fires, or that another always beats"}
    - {id: "manual:pair-exits-with-entries", finds: "An exit with nowhere to go, or one that only the agent can resolve"}
    - {id: "manual:running-tasks", finds: "Work that outlives an exit, or runs into a re-entry"}
    - {id: "manual:interruptions", finds: "An interruption that also cancels parallel work"}
    - {id: "manual:document-intent", finds: "An exit rule that does not say what it is for"}
    - {id: "B17", finds: "An event subprocess with sequence flows, or without exactly one start"}
    - {id: "B18", finds: "An error handler marked as non-interrupting"}
    - {id: "B19a", finds: "Two event subprocesses for one error"}
    - {id: "B19b", finds: "Two boundary events for one error"}
    - {id: "B19c", finds: "A boundary event and an event subprocess for one error"}
    - {id: "B19d", finds: "Two start events for one message"}
    - {id: "B21", finds: "A handler that a nearer one always beats"}
    - {id: "B35", finds: "An element that Maestro only draws"}
    - {id: "B37", finds: "A condition that Maestro does not evaluate as it was meant"}
- tool: maestro-case-kit 0.1.1
  about: >-
    Its other three rules do not read case plans.
  checks:
    - {id: "MC-NO-BPMN", finds: "No compiled file"}
    - {id: "MC-BPMN-STALE", finds: "A compiled file older than the plan", note: "Compared by content, not by file time"}
    - {id: "MC-NO-START-EVENT", finds: "A compiled file with no start event"}
    - {id: "MC-DUP-OUTPUT-VAR", finds: "Two outputs of a task into one variable"}
    - {id: "MC-LEGACY-EXPR", finds: "An expression that starts with `$`", note: "Only `$vars.` and `$metadata.`; other such text may be a price"}
    - {id: "MC-BAD-EXPR-PREFIX", finds: "An unknown prefix after `=`"}
    - {id: "MC-SPAWN-QEM-400300", finds: "A Data Fabric query passed to a child case"}
- tool: Maestro's BPMN validator
  about: >-
    By its own codes.
  checks:
    - {id: "B39:MISSING_CONDITION_EXPRESSION"}
    - {id: "B39:SUPERFLUOUS_GATEWAY"}
    - {id: "B39:FAKE_JOIN"}
    - {id: "B39:MULTIPLE_BLANK_START_EVENTS"}
    - {id: "B39:START_EVENT_WITH_DEFINITION_IN_SUBPROCESS"}
    - {id: "B39:START_EVENT_WITHOUT_DEFINITION_IN_EVENT_SUBPROCESS"}
    - {id: "B39:INVALID_EVENT_DEFINITION_IN_EVENT_SUBPROCESS"}
    - {id: "B39:MULTIPLE_START_EVENTS_IN_EVENT_SUBPROCESS"}
    - {id: "B39:DUPLICATE_ERROR_EVENT_SUBPROCESS"}
    - {id: "B39:MULTIPLE_CATCH_ALL_ERROR_EVENT_SUBPROCESS"}
    - {id: "B39:DUPLICATE_ERROR_BOUNDARY_EVENT_ON_TASK"}
    - {id: "B39:MULTIPLE_CATCH_ALL_BOUNDARY_EVENTS_ON_TASK"}
    - {id: "B39:ERROR_BOUNDARY_EVENT_EMPTY_ERROR_REF"}
    - {id: "B39:ERROR_BOUNDARY_EVENT_REQUIRES_ERROR_CODE"}
    - {id: "B39:ERROR_END_EVENT_MISSING_EXCEPTION"}
    - {id: "B39:CROSSING_POOL_BOUNDARY"}
    - {id: "B39:CROSSING_SUBPROCESS_BOUNDARY"}
    - {id: "B39:SAME_POOL_MESSAGE_FLOW"}
    - {id: "B39:INVALID_CONNECTION"}
    - {id: "B39:INVALID_CONNECTION_TYPE"}
    - {id: "B39:EMPTY_REQUIRED_FIELD", note: "Inputs that the file marks as required, message names and HTTP requests. What a connector requires is known only to the tenant"}
    - {id: "B39:TIMER_DURATION_INVALID"}
    - {id: "B39:TIMER_DURATION_WEEK_UNSUPPORTED"}
    - {id: "B39:TASK_TIMER_OUT_OF_RANGE"}
    - {id: "B39:VARIABLE_DOES_NOT_EXIST"}
    - {id: "B39:VARIABLE_NOT_SET"}
    - {id: "B39:MISSING_ROOT_VARIABLE"}
    - {id: "B39:ASSIGNMENT_NOT_ALLOWED"}
    - {id: "B39:MISSING_RESOURCE", note: "Whether the resource exists is known only to the tenant"}
- tool: bpmnlint 11.15.0
  about: >-
    Each rule keeps its name. [BPMN files](../bpmn-files.md#differences-from-bpmnlint) lists the differences.
  checks:
    - {id: "bpmnlint:ad-hoc-sub-process"}
    - {id: "bpmnlint:conditional-event"}
    - {id: "bpmnlint:conditional-flows"}
    - {id: "bpmnlint:end-event-required"}
    - {id: "bpmnlint:event-based-gateway"}
    - {id: "bpmnlint:event-sub-process-typed-start-event"}
    - {id: "bpmnlint:fake-join"}
    - {id: "bpmnlint:global"}
    - {id: "bpmnlint:label-required"}
    - {id: "bpmnlint:link-event"}
    - {id: "bpmnlint:no-bpmndi"}
    - {id: "bpmnlint:no-complex-gateway"}
    - {id: "bpmnlint:no-disconnected"}
    - {id: "bpmnlint:no-duplicate-sequence-flows"}
    - {id: "bpmnlint:no-gateway-join-fork"}
    - {id: "bpmnlint:no-implicit-end"}
    - {id: "bpmnlint:no-implicit-split"}
    - {id: "bpmnlint:no-implicit-start"}
    - {id: "bpmnlint:no-inclusive-gateway"}
    - {id: "bpmnlint:no-overlapping-elements"}
    - {id: "bpmnlint:single-blank-start-event"}
    - {id: "bpmnlint:single-event-definition"}
    - {id: "bpmnlint:standard-size"}
    - {id: "bpmnlint:start-event-required"}
    - {id: "bpmnlint:sub-process-blank-start-event"}
    - {id: "bpmnlint:superfluous-gateway"}
    - {id: "bpmnlint:superfluous-label"}
    - {id: "bpmnlint:superfluous-termination"}
- tool: bpmnlint-plugin-camunda-compat 2.61.0
  about: >-
    The rules that hold for any engine. The others are about Camunda's versions and extensions, and are not checked.
  checks:
    - {id: "camunda-compat:no-loop"}
    - {id: "camunda-compat:timer"}
    - {id: "camunda-compat:error-reference"}
    - {id: "camunda-compat:escalation-reference"}
    - {id: "camunda-compat:message-reference"}
    - {id: "camunda-compat:signal-reference"}
    - {id: "camunda-compat:sequence-flow-condition"}
    - {id: "camunda-compat:escalation-boundary-event-attached-to-ref"}
    - {id: "camunda-compat:link-event"}
    - {id: "camunda-compat:executable-process"}
