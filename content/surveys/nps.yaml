name: Would you recommend us?
description: Two questions, about thirty seconds.
fields:
  - key: score
    type: nps
    label: How likely are you to recommend us to a friend or colleague?
    required: true
  - key: reason
    type: textarea
    label: What is the main reason for your score?
thanks: We read every answer, and it shapes what we build next.
