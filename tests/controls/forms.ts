import { buildSite } from '../support/site.ts';

export const RATINGS = `
fields:
  - { key: who, type: text, label: Name }
  - { key: room, type: scale, label: How was your room?, display: stars, minLabel: Poor, maxLabel: Excellent }
  - { key: health, type: scale, label: How is your health?, hint: Think of today., display: slider, min: 0, max: 100, minLabel: The worst, maxLabel: The best }
  - { key: why, type: text, label: What is wrong?, when: health < 20 }
  - key: parts
    type: matrix
    label: How was each part?
    display: grid
    required: true
    shuffle: true
    rows: [Talks, { value: Food, label: 'The food and drink that we served between the sessions' }, Venue]
    columns: [Very poor, Poor, Acceptable, Good, Outstanding]
  - key: days
    type: repeat
    label: Days
    min: 0
    fields: [{ key: effort, type: scale, label: Effort, display: slider, min: 0, max: 1000, step: 100, required: true }]
`;

export const INTERVIEW = `
layout: one-at-a-time
review: true
funnel: true
partials: true
agents: full
screenOut: [{ when: age < 18, text: Adults only. }]
checks: [{ assert: nights > 0, message: Leave after you arrive, field: last }]
pages:
  - title: About you
    fields:
      - { key: source, type: hidden }
      - { key: who, type: text, label: What is your name?, required: true }
      - { key: age, type: number, label: 'How old are you, {{ who }}?', required: true }
      - { key: drink, type: select, label: What do you drink?, hint: On most days., options: [Tea, Coffee, Water], other: true, required: true }
      - type: group
        when: drink == 'Tea'
        fields:
          - { key: milk, type: boolean, label: With milk? }
          - { key: cups, type: nps, label: Would you recommend tea? }
  - fields:
      - { type: note, label: Nearly there, text: Now for your stay. }
      - type: group
        label: Your days
        fields:
          - { key: first, type: number, label: First day }
          - { key: last, type: number, label: Last day }
      - { key: nights, type: calculated, value: last - first, display: hidden }
      - { key: story, type: textarea, label: Anything else? }
`;

export const SHUFFLED = `
layout: one-at-a-time
pages:
  - fields:
      - { key: who, type: text, label: Name }
      - key: block
        type: group
        shuffle: true
        fields:
          - { key: a, type: select, label: Question a, options: [One, Two, Three], shuffle: true, other: true }
          - { key: b, type: scale, label: Question b, display: stars }
          - { key: c, type: scale, label: Question c, display: slider }
          - { key: double, type: calculated, value: b * 2, display: hidden }
  - { key: left, shuffle: true, fields: [{ key: d, type: text, label: Question d }, { key: e, type: text, label: Question e }] }
  - key: right
    shuffle: true
    fields: [{ key: f, type: repeat, label: Question f, min: 1, fields: [{ key: name, type: text, label: Guest }] }]
`;

/** Long enough for a keystroke to judge only what it reaches. */
const LONG = `
layout: one-at-a-time
editable: true
resume: true
fields:
  - { key: who, type: text, label: Name }
  - { key: more, type: boolean, label: More questions? }
  - type: group
    when: more
    shuffle: true
    fields: [${Array.from({ length: 55 }, (_, index) => `{ key: q${index}, type: text, label: Question ${index} }`).join()}]
  - { key: last, type: scale, label: Last, display: slider }
`;

export function controlsSite() {
  return buildSite({
    name: 'controls',
    files: {
      'public/favicon.ico': '',
      'content/surveys/ratings.yaml': `name: Your stay${RATINGS}`,
      'content/surveys/arabic.yaml': `name: إقامتك\nlocales: [ar]${RATINGS}`,
      'content/surveys/interview.yaml': `name: A short interview${INTERVIEW}`,
      'content/surveys/signed.yaml': `name: Signed
layout: one-at-a-time
fields:
  - { key: who, type: text, label: Name }
  - { key: fruit, type: multiselect, label: Fruit, display: search, options: [Apple, Banana] }
  - { key: sign, type: signature, label: Sign here }
`,
      'content/surveys/poll.yaml': `name: A poll
layout: one-at-a-time
drafts: false
fields:
  - { key: drink, type: select, label: What do you drink?, options: [Tea, Coffee] }
  - { key: who, type: text, label: Name }
  - { key: cups, type: scale, label: Cups, display: slider }
`,
      'src/pages/host.astro': `---
import { Survey } from 'askwell/components';
---
<html lang="en"><head><title>Host</title><meta charset="utf-8" /><meta name="viewport" content="width=device-width" /></head>
<body><main><h1>Host</h1><Survey id="poll" /><Survey id="interview" /><Survey id="ratings" /></main></body></html>
`,
      'content/surveys/long.yaml': `name: At length${LONG}`,
      'content/surveys/shuffled.yaml': `name: In any order${SHUFFLED}`,
    },
  });
}
