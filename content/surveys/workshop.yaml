name: Bread workshop
description: Three hours, two loaves to take home, and up to two guests. **Each person takes one place.**
limit: 30
seats: 1 + count(guests)
waitlist: true
editable: true
replyTo: email
agents: full
messages: { submit: Sign up }
fields:
  - { key: name, type: text, label: Your name, required: true, autocomplete: name }
  - key: email
    type: email
    label: Your email address
    required: true
    unique: true
    autocomplete: email
    messages: { unique: This address has already signed up. Use the link in your receipt to change it. }
  - key: slot
    type: select
    label: When would you like to come?
    required: true
    options:
      - { value: am, label: "Morning, 9:00", capacity: 12 }
      - { value: pm, label: "Afternoon, 14:00", capacity: 18 }
  - key: guests
    type: repeat
    label: Guests
    itemLabel: Guest
    max: 2
    fields:
      - { key: name, type: text, label: Name, required: true }

thanks: "Your session: **{{ slot }}**. Bring an apron."
receipt:
  to: email
  subject: Your place at the bread workshop
  text: "See you there, {{ name }}. Your session: **{{ slot }}**. Bring an apron."
