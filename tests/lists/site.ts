import { buildSite } from '../support/site.ts';
import { REGION, town, TOWNS } from './support.ts';

const TRIP = `name: Trip
agents: full
editable: true
fields:
  - ${REGION}
  - ${town('required: true, other: true, hint: Where you live')}
  - { key: big, type: text, label: 'District of {{ town }}', when: town.population > 100000 }
  - key: legs
    type: repeat
    label: Legs
    fields:
      - ${town('', 'multiselect', 'stops').replace('label: Town', 'label: Stops')}
`;

const FRUIT = `name: Fruit
fields:
  - { key: winter, type: boolean, label: Is it winter? }
  - key: best
    type: select
    label: Best fruit
    display: search
    other: true
    options: [Açaí, Apple, Pineapple, { value: ch, label: Cherry, when: not winter }, { value: fig, label: Fig, capacity: 0 }, リンゴ]
  - key: liked
    type: multiselect
    label: Also liked
    display: search
    options: [Apple, Pear, Plum, { value: none, label: None of these, exclusive: true }]
`;

const STEPPED = `name: Stepped
layout: one-at-a-time
review: true
fields:
  - { key: home, type: select, label: Home, default: '0101', locked: true, optionsFrom: { file: towns.csv, value: code, label: name } }
  - { key: town, type: select, label: Town, unique: true, optionsFrom: { file: towns.csv, value: code, label: name } }
`;

const NARROW = `name: Narrow
agents: full
fields: [{ key: area, type: text, label: Region }, ${town('required: true')}]
`;

const ARABIC = `name: رحلة
locales: [ar]
fields:
  - { key: towns, type: multiselect, label: المدن, optionsFrom: { file: towns.csv, value: code, label: name } }
`;

export const listsSite = () =>
  buildSite({
    name: 'lists',
    files: {
      'content/surveys/trip.yaml': TRIP,
      'content/surveys/fruit.yaml': FRUIT,
      'content/surveys/stepped.yaml': STEPPED,
      'content/surveys/narrow.yaml': NARROW,
      'content/surveys/rihla.yaml': ARABIC,
      'content/surveys/towns.csv': TOWNS,
    },
  });
