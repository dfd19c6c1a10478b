name: Report a problem
description: Tell us what went wrong. Please leave out passwords and card numbers.
fields:
  - key: problem
    type: textarea
    label: What happened?
    hint: Include the words of any error message.
    required: true
  - key: expected
    type: textarea
    label: What did you expect to happen?
  - key: frequency
    type: select
    label: How often does it happen?
    options:
      - { value: once, label: It has happened once }
      - { value: sometimes, label: Sometimes }
      - { value: always, label: Every time }
  - key: steps
    type: textarea
    label: Which steps lead to it?
    hint: Write one step on each line.
    when: frequency in ['sometimes', 'always']
  # People judge what a fault does to their work more reliably than its "severity".
  - key: impact
    type: select
    label: How does it affect you?
    options:
      - { value: minor, label: I can carry on as usual }
      - { value: slowed, label: 'I can carry on, but it takes longer' }
      - { value: blocked, label: I cannot do what I need to }
  - key: device
    type: text
    label: Which device and browser or app were you using?
  - key: screenshots
    type: file
    label: Screenshots
    accept: [image/*]
    multiple: true
    max: 3
    maxSize: 10 MB
  - key: email
    type: email
    label: Your email address, if you would like a reply
    autocomplete: email
  # Your product can add ?page=/settings to the form's address, to say where the person was.
  - key: page
    type: hidden
messages:
  submit: Send the report
thanks: We have your report, and will look into it.

# Publishing and `askwell check` run these.
tests:
  - { name: What happened once has no known steps, answers: { frequency: once }, hidden: [steps] }
