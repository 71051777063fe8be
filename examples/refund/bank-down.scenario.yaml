name: The event subprocess takes any other error
events:
  - {type: start, data: {price: 80}}
  - {type: fail, task: Refund card, error: BANK_DOWN}
  - {type: complete, task: Refund by hand}
expect:
  status: completed
  tasks: {Pay by transfer: available, On any other error: completed}
