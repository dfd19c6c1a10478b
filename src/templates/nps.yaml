name: Would you recommend us?
description: One rating and, if you like, a few words.
fields:
  # Keep the wording and the scale from one round to the next, or the scores cannot be compared.
  - key: score
    type: nps
    label: How likely are you to recommend us to a friend or colleague?
    required: true
  # Everyone gets the same open question, so that it steers nobody toward praise or blame.
  - key: reason
    type: textarea
    label: What is the main reason for your score?
    when: answered(score)
  - key: change
    type: textarea
    label: What one change would raise your score?
    when: score <= 8
  # Add ?source=receipt to the form's address to compare the places where you ask.
  - key: source
    type: hidden
thanks: Your answer helps us to decide what to improve.

# Publishing and `askwell check` run these.
tests:
  - { name: A top score cannot be raised, answers: { score: 10 }, hidden: [change] }
