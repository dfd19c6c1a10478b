import { define } from '../parity/app.ts';

export const MEETUP = define(
  'meetup',
  `locales: [en]
fields:
  - { key: name, type: text, label: Name }
  - { key: score, type: scale, label: Score, min: 1, max: 5 }
  - { key: age, type: number, label: Age, min: 0, max: 120 }
  - { key: role, type: select, label: Role, options: [student, { value: staff, label: Member of staff }, "it's me"] }
  - { key: employer, type: text, label: Employer, when: role == 'staff' }
  - { key: diet, type: multiselect, label: Diet, options: [vegan, { value: gf, label: No gluten }] }
  - { key: coming, type: boolean, label: Coming }
  - { key: agree, type: consent, label: Quote me }
  - { key: born, type: date, label: Born }
  - { key: arrival, type: time, label: Arrival }
  - { key: leaving, type: datetime, label: Leaving }
  - { key: rate, type: matrix, label: Rate, rows: [food, the venue, a.b], columns: ['1', '2', '3'] }
  - { key: topics, type: ranking, label: Topics, options: [cost, comfort] }
  - { key: cv, type: file, label: CV }
  - { key: source, type: hidden, label: Source }
  - key: guests
    type: repeat
    label: Guests
    max: 3
    fields:
      - { key: years, type: number, label: Years }
      - { key: meal, type: select, label: Meal, options: [fish, pie] }
  - { key: party, type: calculated, label: Party, value: count(guests) + 1 }
  - { key: mood, type: calculated, label: Mood, value: "if(score > 3, 'glad', 'sad')" }`,
);

export const FIRST = define(
  'meetup',
  `fields:
  - { key: score, type: scale, label: Score, min: 1, max: 7 }
  - { key: age, type: number, label: Age }
  - { key: diet, type: select, label: Diet, options: [vegan, paleo] }
  - { key: role, type: select, label: Role, options: [student, { value: guest, label: A guest }] }
  - { key: fax, type: text, label: Fax }`,
);

/** A shorter scale, a number that became a choice, a choice that became several, and a question less. */
export const SECOND = define(
  'meetup',
  `locales: [en]
fields:
  - { key: score, type: scale, label: Score, min: 1, max: 5 }
  - { key: age, type: select, label: Age, options: [young, old] }
  - { key: diet, type: multiselect, label: Diet, options: [vegan, gf] }
  - { key: role, type: select, label: Role, options: [student, staff] }
  - { key: comment, type: text, label: Comment }`,
);
