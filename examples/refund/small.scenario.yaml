name: A small refund goes straight to the card
events:
  - {type: start, data: {price: 80}}
  - {type: complete, task: Refund card, result: {receipt: R-1}}
expect:
  status: completed
  tasks: {Sign off: available}
  variables: {amount: 75, receipt: R-1}
