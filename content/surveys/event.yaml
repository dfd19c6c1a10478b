name: Register for the community day
description: Talks, workshops and lunch. Bring up to four guests, and **pay at the door**.
limit: 200
review: true
agents: full
confirm: true
messages: { submit: Register }
pages:
  - key: you
    title: About you
    fields:
      - { key: name, type: text, label: Your name, required: true, autocomplete: name }
      - { key: email, type: email, label: Your email address, required: true, autocomplete: email }
      - key: ticket
        type: select
        label: Which ticket do you need?
        required: true
        options:
          - { value: standard, label: "Standard, €30" }
          - { value: student, label: "Student, €10" }
      - key: student_card
        type: file
        label: A photo or scan of your student card
        when: ticket == 'student'
        required: true
        accept: [.pdf, .png, .jpg, .jpeg]
        maxSize: 5 MB

  - key: day
    title: Your day
    fields:
      - { key: arrival, type: time, label: When will you arrive?, hint: Doors open at 09:00., min: "09:00", max: "17:00" }
      - { key: leaving, type: time, label: When will you leave?, hint: We close at 18:00., max: "18:00" }
      - { key: lunch, type: boolean, label: "Will you stay for lunch, {{ name }}?", required: true }
      - key: diet
        type: multiselect
        label: What should the kitchen know?
        when: lunch
        required: true
        options:
          - { value: vegetarian, label: Vegetarian }
          - { value: vegan, label: Vegan }
          - { value: gluten_free, label: No gluten }
          - { value: none, label: I eat everything, exclusive: true }
        other: true

  - key: party
    title: Guests and price
    fields:
      - key: guests
        type: repeat
        label: Who is coming with you?
        hint: Each guest costs €15.
        itemLabel: Guest
        max: 4
        fields:
          - { key: name, type: text, label: Name, required: true }
          - { key: child, type: boolean, label: Are they under 16?, required: true }
          - { key: years, type: number, label: How old are they?, when: child, required: true, min: 0, max: 15, step: 1 }
      - key: total
        type: calculated
        label: Total in euros
        value: if(ticket == 'student', 10, 30) + 15 * count(guests)
      - { key: conduct, type: consent, label: We will follow the code of conduct, required: true }

checks:
  - assert: not answered(arrival) or not answered(leaving) or leaving > arrival
    message: Enter a time to leave that is after you arrive
    field: leaving

thanks: You are registered, {{ name }}. Please bring **€{{ total }}** on the day.
