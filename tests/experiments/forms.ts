/** Each condition has a question of its own, from the first page on. */
export const FRAMING = `locales: [en, de]
pages:
  - key: one
    fields:
      - { key: pid, type: hidden }
      - { key: arm, type: assign, label: Secret framing, options: [gain, loss, { value: placebo, label: Sugar pill }] }
      - { key: who, type: text, label: Your name, required: true }
      - { key: gained, type: text, label: What would you gain?, when: arm == 'gain' }
      - { key: lost, type: text, label: What would you lose?, when: arm == 'loss' }
      - { key: other, type: text, label: What else?, when: "not (arm in ['gain', 'loss'])" }
  - key: two
    title: Last things
    fields:
      - { key: note, type: text, label: Anything more? }
`;

/** The first page is the same for everyone. */
export const LATE = `pages:
  - key: one
    fields:
      - { key: who, type: text, label: Your name, required: true }
      - { key: arm, type: assign, options: [{ value: a, label: apples }, { value: b, label: beans }] }
  - key: two
    fields:
      - { key: view, type: text, label: 'Your view of {{ arm }}' }
`;

const block = (key: string, more = '') => `  - key: ${key}
    title: Block ${key}
    shuffle: true
    ${more}
    fields: [{ key: ${key}_q, type: text, label: Question ${key}, required: true }]
`;

export const MIXED = `review: true
locales: [en, de]
agents: full
pages:
  - key: intro
    fields:
      - { key: who, type: text, label: Your name, required: true }
      - key: items
        type: group
        shuffle: true
        fields:
          - { key: lead, type: note, text: Think of last week. }
          - { key: i1, type: text, label: Item 1 }
          - { key: i2, type: select, label: Item 2, options: [x, y, z], other: true, shuffle: true }
          - { key: i3, type: text, label: Item 3 }
          - { key: i4, type: text, label: Item 4 }
          - { key: i5, type: text, label: Item 5 }
${['a', 'b'].map((key) => block(key)).join('')}${block('never', "when: who == 'nobody'")}${['c', 'd'].map((key) => block(key)).join('')}  - key: end
    title: Block end
    fields: [{ key: end_q, type: text, label: Question end }]
`;

export const BLOCK_ANSWERS = { a_q: 'A', b_q: 'B', c_q: 'C', d_q: 'D' };

export function tally(values: unknown[]) {
  const groups = Map.groupBy(values, String);
  return Object.fromEntries([...groups].map(([value, all]) => [value, all.length]));
}

const item = (index: number) => `{ key: q${index}, type: text, label: Q${index}, required: ${index < 3} }`;

/** Long enough to be split into runs, and to be judged an answer at a time. */
export const LONG = `fields:
  - { key: who, type: text, label: Your name }
  - { key: many, type: group, shuffle: true, fields: [${Array.from({ length: 110 }, (_, index) => item(index)).join()}] }
  - { key: why, type: text, label: Why, when: answered(q7) }
  - key: guests
    type: repeat
    label: Guests
    fields: [{ key: about, type: group, shuffle: true, fields: [${[3, 4, 5, 6].map((index) => item(200 + index)).join()}] }]
`;
