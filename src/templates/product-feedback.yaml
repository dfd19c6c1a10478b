name: Product feedback
description: Tell us how the product works for you. It takes about three minutes.
fields:
  # It asks about a set period, which people recall better than what they "usually" do.
  - key: usage
    type: select
    label: In the last 30 days, on how many days did you use the product?
    required: true
    options:
      - { value: none, label: None }
      - { value: few, label: 1 to 3 days }
      - { value: some, label: 4 to 15 days }
      - { value: most, label: 16 days or more }
  # Those who have not used it get their own question, and rate nothing.
  - key: barrier
    type: textarea
    label: What is the main reason that you did not use it?
    when: usage == 'none'
  - key: experience
    type: group
    label: Your experience
    when: answered(usage) and usage != 'none'
    fields:
      - key: task
        type: text
        label: What do you mainly use it for?
      - key: ease
        type: scale
        label: How easy or difficult is it to use?
        min: 1
        max: 5
        minLabel: Very difficult
        maxLabel: Very easy
      - key: needs
        type: scale
        label: How well does it meet your needs?
        min: 1
        max: 5
        minLabel: Not at all
        maxLabel: Completely
      - key: keep
        type: textarea
        label: What, if anything, should we keep as it is?
  - key: change
    type: textarea
    label: If you could change one thing, what would it be?
  - key: email
    type: email
    label: Your email address, if we may ask you more
    autocomplete: email
thanks: Your answers help us to decide what to work on next.

# Publishing and `askwell check` run these.
tests:
  - { name: Users are not asked why they stay away, answers: { usage: most }, hidden: [barrier] }
