name: The boundary event takes the error that it names
events:
  - {type: start, data: {price: 900}}
  - {type: complete, task: Sign off}
  - {type: fail, task: Refund card, error: CARD_EXPIRED}
  - {type: complete, task: Pay by transfer}
expect:
  status: completed
  tasks: {Refund card: failed, On any other error: available}
