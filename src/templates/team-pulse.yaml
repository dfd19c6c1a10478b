name: Team pulse
description: Two minutes on your last two weeks at work. We do not ask for your name, and you may skip any question.
# Colleagues may share a computer, so unsent answers are not kept on it.
drafts: false
# It asks for no team or role: in a small group, those give a person away.
fields:
  - key: overall
    type: scale
    label: Overall, how were your last two weeks at work?
    min: 1
    max: 5
    minLabel: Very bad
    maxLabel: Very good
  # Keep the rows the same in each round, so that you can follow the trend.
  - key: conditions
    type: matrix
    label: In those two weeks, how often was each of these true?
    shuffle: true
    rows:
      - { value: priorities, label: I knew which work mattered most }
      - { value: support, label: I could get help when I needed it }
      - { value: voice, label: I felt able to disagree }
      - { value: recognition, label: My work was noticed }
    columns:
      - { value: never, label: Never }
      - { value: rarely, label: Rarely }
      - { value: sometimes, label: Sometimes }
      - { value: often, label: Often }
      - { value: always, label: Always }
  - key: workload
    type: select
    label: How was your workload?
    options:
      - { value: much_too_light, label: Much too light }
      - { value: too_light, label: A little too light }
      - { value: right, label: About right }
      - { value: too_heavy, label: A little too heavy }
      - { value: much_too_heavy, label: Much too heavy }
  - key: relief
    type: textarea
    label: What could we stop or put off?
    when: workload in ['too_heavy', 'much_too_heavy']
  - key: change
    type: textarea
    label: What one thing would make the next two weeks better?
    hint: Leave out details that would show who you are.
thanks: We will share what the team said as a whole, and what we will do about it.

# Publishing and `askwell check` run these.
tests:
  - { name: A fair workload needs no follow-up, answers: { workload: right }, hidden: [relief] }
