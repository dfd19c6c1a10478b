name: Job application
# Name the role here, and say how long you keep applications.
description: It takes about ten minutes. You can check your answers before you send them.
review: true
# It asks nothing about age, family or present pay: they invite bias, and many countries forbid asking.
pages:
  - key: about
    title: About you
    fields:
      - key: name
        type: text
        label: Your full name
        required: true
        autocomplete: name
      - key: email
        type: email
        label: Your email address
        required: true
        autocomplete: email
      - key: phone
        type: tel
        label: Your phone number
        autocomplete: tel
  - key: experience
    title: Your experience
    fields:
      - key: cv_format
        type: select
        label: How would you like to show your experience?
        required: true
        options:
          - { value: upload, label: Upload a CV }
          - { value: link, label: Link to a profile or portfolio }
      - key: cv
        type: file
        label: Your CV
        when: cv_format == 'upload'
        required: true
        accept: [.pdf, .docx, .odt]
        maxSize: 10 MB
      - key: profile
        type: url
        label: The address of your profile or portfolio
        when: cv_format == 'link'
        required: true
      # The same specific question for everyone is easier to compare than a cover letter.
      - key: example
        type: textarea
        label: Describe one piece of your work that is relevant to this role
        hint: Say what you did, and what came of it. Paid or unpaid work both count.
        maxLength: 3000
  - key: practicalities
    title: Next steps
    fields:
      - key: start
        type: date
        label: What is the earliest day that you could start?
      - key: adjustments
        type: textarea
        label: Is there anything that would help you to take part in an interview?
        hint: For example, step-free access, captions or more time.
messages:
  submit: Send the application
thanks: We have your application, and will write to you about the next step.

# Publishing and `askwell check` run these.
tests:
  - { name: A link takes the place of a file, answers: { cv_format: link }, hidden: [cv] }
