name: Every key
model: a.case.yaml
generated: abc
events:
  - {type: start, at: "2030-01-01T00:00:00Z", case: c1, data: {a: 1}, process: P, element: E, hold: true}
  - {type: complete, task: T, result: {}, item: 0}
  - {type: fail, task: T, error: E1}
  - {type: message, name: M, key: K}
  - {type: select, stage: S}
  - {type: advance, by: P1D}
  - {type: choose, element: G, flows: [f]}
  - {type: assume, expression: x, value: true}
  - {type: decide, enter: [S], complete: [S], exit: S, run: [T], cancel: [T], close: exited, escalate: false}
  - {type: expect, status: open, stages: {S: active}, tasks: {T: running}, variables: {a: 1}, order: [T]}
expect: {status: completed, stages: {S: exited}, tasks: {T: skipped}, variables: {a: 1}, order: [T], covers: [R]}
