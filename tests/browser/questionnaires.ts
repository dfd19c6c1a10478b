const LETTERS = [...'ABCDEFGHIJKL'].join();

const poll = (drafts: boolean) => `name: Poll
locales: [en, fr]
drafts: ${drafts}
pages:
  - fields:
      - { key: who, type: text, label: Your name, autocomplete: name }
      - { key: letter, type: select, label: A letter, shuffle: true, options: [A, B, C, D, E, F, G, H, I, J] }
  - fields: [{ key: town, type: text, label: Your town }]
`;

/** The fixture site's forms with logic, pages, repeats and the less common types, by handle. */
export const QUESTIONNAIRES = {
  poll: poll(true),
  'kiosk-poll': poll(false),
  mixed: `name: Mixed
locales: [en, fr]
pages:
  - fields:
      - { key: who, type: text, label: Your name }
      - { key: one, type: select, label: One, display: radios, shuffle: true, options: [${LETTERS}] }
      - { key: listed, type: select, label: Listed, shuffle: true, options: [${LETTERS}] }
  - fields:
      - { key: grid, type: matrix, label: Rate, shuffle: true, rows: [${LETTERS}], columns: [Poor, Good] }
      - { key: best, type: ranking, label: Best, max: 1, shuffle: true, options: [${LETTERS}] }
      - { key: some, type: multiselect, label: Some, shuffle: true, options: [${LETTERS}, { value: Z, pinned: true }] }
`,
  logic: `name: Getting here
fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: car, type: boolean, label: Do you drive? }
  - { key: fuel, type: select, label: Which fuel?, options: [Petrol, Electric], when: car, required: true }
  - { key: plug, type: text, label: 'Which plug, {{ who }}?', when: fuel == 'Electric', required: true }
  - { key: spot, type: select, label: Where to?, options: [Door, { value: Garage, when: car }] }
  - { key: nights, type: number, label: Nights }
  - { key: phone, type: tel, label: Your phone, required: nights > 2 }
  - { key: dinners, type: number, label: Dinners }
  - { key: price, type: calculated, label: Price, value: nights * 40 }
checks:
  - { assert: dinners <= nights, message: Book no more dinners than nights }
thanks:
  - { when: nights > 9, redirect: '/none?who={{ who }}' }
  - { when: car, text: 'Drive safely, {{ who }}.' }
  - { text: Enjoy the walk. }
`,
  trip: `name: Trip
description: A weekend away.
review: true
pages:
  - title: About you
    fields:
      - { key: who, type: text, label: Your name, required: true }
      - { key: company, type: boolean, label: Bringing anyone?, required: true }
      - { key: source, type: hidden, default: web }
  - title: Your party
    when: company
    fields:
      - key: guests
        type: repeat
        label: Guests
        itemLabel: Guest
        min: 1
        max: 3
        fields:
          - { key: name, type: text, label: Name, required: true }
          - { key: meal, type: select, label: 'Meal for {{ name }}', options: [Fish, Beans] }
          - { key: sauce, type: text, label: Sauce, when: meal == 'Fish' }
          - key: bags
            type: repeat
            label: Bags
            itemLabel: Bag
            fields: [{ key: kilos, type: number, label: Kilos, required: true }]
      - { key: seats, type: calculated, label: Seats, value: count(guests) + 1 }
  - title: Last things
    fields:
      - { key: town, type: text, label: Your town, required: true }
`,
  kinds: `name: Kinds
fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: rating, type: matrix, label: Rate these, rows: [Venue, Food], columns: [Poor, Good] }
  - { key: order, type: ranking, label: Rank these, options: [Tea, Coffee, Water] }
  - { key: diet, type: multiselect, label: You avoid, options: [Meat, { value: Nothing, exclusive: true }], other: true }
  - key: letter
    type: select
    label: A letter
    display: radios
    shuffle: true
    options: [A, B, C, D, E, F, G, H, I, J, K, L, { value: None, pinned: true }]
  - { key: size, type: select, label: Shirt, options: [S, M], default: M }
  - { key: plan, type: text, label: Plan, default: Basic, locked: true }
  - { key: team, type: select, label: Team, options: [Red, Blue], locked: true }
  - { key: source, type: hidden }
  - { key: at, type: time, label: Wake-up call }
  - { key: leaving, type: datetime, label: Departure }
`,
  papers: `name: Papers
fields:
  - { key: who, type: text, label: Your name, required: true }
  - { key: cv, type: file, label: Your CV, accept: [.pdf], maxSize: 1 kB }
  - { key: extras, type: file, label: Extras, multiple: true, max: 2 }
`,
  visa: `name: Visa
locales: [en, fr]
fields: [{ key: photo, type: file, label: Photo, accept: [.pdf, image/*] }]
`,
  kiosk: `name: Kiosk
drafts: false
fields: [{ key: who, type: text, label: Your name }]
`,
  over: `name: Over
closes: 2020-01-01
fields: [{ key: who, type: text, label: Your name }]
`,
  single: `name: Single
limit: 1
fields: [{ key: who, type: text, label: Your name }]
`,
  tongues: `name: { en: Height, pt: Altura, ar: الطول }
locales: [en, pt, ar]
pages:
  - fields: [{ key: who, type: text, label: { en: Your name, pt: O seu nome, ar: اسمك } }]
  - fields: [{ key: metres, type: number, label: { en: Metres, pt: Metros, ar: أمتار }, required: true }]
`,
};
