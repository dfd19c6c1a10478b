name: Would you recommend us?
fields:
  - key: score
    type: nps
    label: How likely are you to recommend us to a friend or colleague?
    required: true
  - key: improve
    type: textarea
    label: What should we do better?
    when: score <= 8
  - key: praise
    type: textarea
    label: What do you like most?
    when: score >= 9
  - { key: source, type: hidden } # /f/nps?source=email
thanks:
  - when: score <= 6
    text: We are sorry to have let you down.
  - text: Your answer shapes what we build next.
