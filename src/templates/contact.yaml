name: Contact us
description: Send us a message, and we will reply by email.
fields:
  - key: name
    type: text
    label: Your name
    autocomplete: name
  # Without these two there is nothing to answer, so only they are required.
  - key: email
    type: email
    label: Your email address
    hint: We use it only to reply.
    required: true
    autocomplete: email
  - key: message
    type: textarea
    label: How can we help?
    required: true
    maxLength: 5000
  # A link can choose the topic: add ?topic=order to the form's address.
  - key: topic
    type: select
    label: What is your message about?
    options:
      - { value: question, label: A general question }
      - { value: order, label: An order or a payment }
      - { value: problem, label: Something that is not working }
      - { value: something_else, label: Something else }
  - key: reference
    type: text
    label: Your order or invoice number
    when: topic == 'order'
messages:
  submit: Send the message

# Reply to the mail about a message, and your reply goes to its sender.
replyTo: email

thanks: We have your message, and will reply by email.

# Publishing and `askwell check` run these.
tests:
  - { name: A general question needs no order number, answers: { topic: question }, hidden: [reference] }
