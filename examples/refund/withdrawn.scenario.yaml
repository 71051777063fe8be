name: A withdrawal stops the refund
events:
  - {type: start, data: {price: 900}}
  - {type: message, name: RequestWithdrawn}
  - {type: complete, task: Confirm withdrawal}
expect:
  status: completed
  tasks: {Sign off: cancelled, Refund card: available}
