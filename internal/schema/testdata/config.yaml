$schema: config.schema.json
version: 1
preset: strict
rules: {label-required: warning, own-rule: [error, {}]}
values: {decision: [approve]}
error-precedence: innermost
limits: {max-states: 100}
ignore: [drafts/]
overrides:
  - {files: legacy/**, preset: all, rules: {}, values: {}, error-precedence: subprocess-first, limits: {}}
suppress:
  - {rule: label-required, element: Pay, files: a.bpmn, reason: text}
house-rules:
  - {name: own-rule, each: task, where: "true", require: "true", message: text, help: text, level: info, files: a.bpmn}
properties:
  - {name: p1, never: a, message: text, level: "off", files: a.bpmn}
  - {name: p2, always: a}
  - {name: p3, reachable: a}
