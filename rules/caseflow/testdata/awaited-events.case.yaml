# Events, edits and requests that the case waits for are progress.
case: Awaited
fields: {signed: bool}
events: {Paid: , Opened: }
stages:
  - {name: Open, required: true, entry: [{when: Opened}], complete: [{when: Paid}]}
  - {name: Sign, required: true, entry: [{when: {stageCompleted: Open}}], complete: [{when: {fieldChanged: signed}, if: signed}]}
  - {name: File, required: true, entry: [{when: {stageCompleted: Sign}}], tasks: [{name: A, required: true, entry: [{when: Requested}]}]}
