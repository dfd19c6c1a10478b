name: Event registration
# Add the date, the time and the place here. To end the registrations on a day, set `closes`.
description: Tell us whether you can come. It takes about a minute.
fields:
  - key: name
    type: text
    label: Your name
    required: true
    autocomplete: name
  - key: email
    type: email
    label: Your email address
    hint: We use it only for news of this event.
    required: true
    unique: true
    autocomplete: email
  # A way to say no tells you who not to remind. Set `capacity` to the places in your room.
  - key: attendance
    type: select
    label: Will you attend?
    required: true
    options:
      - { value: in_person, label: 'Yes, in person', capacity: 100 }
      - { value: online, label: 'Yes, online' }
      - { value: not_coming, label: 'No, I cannot come' }
  - key: diet
    type: multiselect
    label: Do you have any dietary needs?
    hint: Choose all that apply.
    when: attendance == 'in_person'
    options:
      - { value: vegetarian, label: Vegetarian }
      - { value: vegan, label: Vegan }
      - { value: halal, label: Halal }
      - { value: kosher, label: Kosher }
      - { value: no_gluten, label: No gluten }
      - { value: none, label: I have no dietary needs, exclusive: true }
    other: An allergy or another need
  # It asks what would help, and not for a diagnosis.
  - key: access_needs
    type: textarea
    label: Is there anything that would help you to take part?
    hint: For example, step-free access, captions or a quiet room.
    when: attendance in ['in_person', 'online']
# Once the room is full, people wait, and move up when someone cancels.
waitlist: true
editable: true

replyTo: email
receipt:
  to: email
  subject: Your registration

thanks:
  - when: outcome() == 'waiting'
    text: The room is full, so you are on the waiting list.
  - when: attendance == 'not_coming'
    text: We are sorry to miss you, and hope to see you another time.
  - text: You are registered. We look forward to seeing you.

# Publishing and `askwell check` run these.
tests:
  - { name: Online guests are not asked about food, answers: { attendance: online }, hidden: [diet] }
  - name: A full room has a waiting list
    answers: { name: Sample, email: sample@example.com, attendance: in_person }
    full: { options: { attendance: in_person } }
    outcome: waiting
