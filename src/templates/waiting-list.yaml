name: Join the waiting list
description: Leave your email address, and we will write when there is a place for you.
fields:
  # Each further question costs sign-ups, so only the address is required.
  - key: email
    type: email
    label: Your email address
    required: true
    unique: true
    autocomplete: email
    messages:
      unique: This address is on the list already.
  - key: purpose
    type: select
    label: What would you mainly use it for?
    options:
      - { value: work, label: Work }
      - { value: study, label: Study }
      - { value: personal, label: Personal use }
      - { value: unsure, label: I am not sure yet }
  - key: team_size
    type: select
    label: How many people would use it, including you?
    when: purpose == 'work'
    options:
      - { value: one, label: Just me }
      - { value: small, label: 2 to 10 }
      - { value: medium, label: 11 to 50 }
      - { value: large, label: More than 50 }
  # News is a separate choice, and never a condition of joining.
  - key: news
    type: consent
    label: Also send me occasional news by email
  # Add ?source=newsletter to the form's address to see which link brought each person.
  - key: source
    type: hidden
messages:
  submit: Join the list
thanks: You are on the list. We will write when there is a place for you.

# Publishing and `askwell check` run these.
tests:
  - { name: Personal use has no team, answers: { purpose: personal }, hidden: [team_size] }
