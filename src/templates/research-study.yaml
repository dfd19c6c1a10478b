name: Research study
description: A study of how people keep up with the news. It takes about three minutes.
# Participants may share a device, so unsent answers are not kept on it.
drafts: false
pages:
  - key: information
    title: Before you start
    fields:
      # Put the text that your ethics review approved here: who runs the study, how long you keep the answers, and whom to contact.
      - key: about_study
        type: note
        label: About this study
        text: |
          - Taking part is your choice. You may skip any later question.
          - You may stop at any time by closing this page. Your answers are stored only when you send them.
          - We do not ask for your name, and we report results only for groups.
      # Yes or no, and not a box to tick, so that declining is as easy as agreeing.
      - key: consent
        type: boolean
        label: Are you 18 or older, and do you agree to take part?
        required: true
      # A panel can add ?participant=1042 to the form's address.
      - key: participant
        type: hidden
  # Put your own questions on this page.
  - key: questions
    title: You and the news
    fields:
      - key: days
        type: number
        label: On how many of the last 7 days did you read, watch or listen to news?
        min: 0
        max: 7
        step: 1
      # The order is shuffled, because people favour what comes first.
      - key: sources
        type: multiselect
        label: Where did you get news in those days?
        hint: Choose all that apply.
        when: days > 0
        shuffle: true
        options:
          - { value: television, label: Television }
          - { value: audio, label: Radio or podcasts }
          - { value: print, label: Printed newspapers }
          - { value: websites, label: News websites or apps }
          - { value: social, label: Social media }
        other: true
      - key: trust
        type: scale
        label: In general, how much do you trust the news?
        min: 1
        max: 7
        minLabel: Not at all
        maxLabel: Completely
  # Personal questions come last, and each can be declined.
  - key: background
    title: About you
    fields:
      - key: age_group
        type: select
        label: How old are you?
        options:
          - { value: from_18, label: 18 to 29 }
          - { value: from_30, label: 30 to 44 }
          - { value: from_45, label: 45 to 59 }
          - { value: from_60, label: 60 or older }
          - { value: declined, label: I prefer not to say }
      - key: comments
        type: textarea
        label: Was any question unclear or hard to answer?

# Those who decline stop after the first page, and are left out of the summary.
screenOut:
  - when: not consent
    text: You are not taking part, and we have no further questions.

# Counts how many people reach each page. It keeps no answer.
funnel: true

thanks: Your answers are now part of the study.

# Publishing and `askwell check` run these.
tests:
  - { name: Those who decline stop there, answers: { consent: false }, outcome: screened, hidden: [age_group] }
