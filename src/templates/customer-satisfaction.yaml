name: Customer satisfaction
description: Tell us about your most recent experience with us. It takes about two minutes.
fields:
  # The overall rating comes first, so that the details do not colour it. The wording names both ends.
  - key: overall
    type: satisfaction
    label: Overall, how satisfied or dissatisfied were you?
    required: true
    minLabel: Very dissatisfied
    maxLabel: Very satisfied
  - key: reason
    type: textarea
    label: What is the main reason for your rating?
  # Each row is about one thing. The scale has two steps on either side of its middle, and a way out.
  - key: aspects
    type: matrix
    label: How would you rate each of these?
    rows:
      - { value: quality, label: Quality }
      - { value: value, label: Value for money }
      - { value: speed, label: Speed of service }
      - { value: staff, label: Helpfulness of staff }
    columns:
      - { value: very_poor, label: Very poor }
      - { value: poor, label: Poor }
      - { value: neither, label: Neither good nor poor }
      - { value: good, label: Good }
      - { value: very_good, label: Very good }
      - { value: not_applicable, label: Does not apply }
  - key: follow_up
    type: boolean
    label: Would you like us to contact you about your answers?
  - key: email
    type: email
    label: Your email address
    when: follow_up
    required: true
    autocomplete: email
thanks:
  - when: follow_up
    text: We have your answers, and will write to you about them.
  - text: Your answers help us to decide what to improve.

# Publishing and `askwell check` run these.
tests:
  - { name: No address is asked of those who want no reply, answers: { follow_up: false }, hidden: [email] }
