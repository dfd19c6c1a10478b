import type { SiteSpec } from '../support/site.ts';
import { page, survey } from '../integration/sites.ts';

const TRIP = `name: Trip [2031]
description: Two minutes, **no account** needed.
review: true
pages:
  - key: you
    fields:
      - { key: who, type: text, label: Your name, required: true }
      - { key: stay, type: boolean, label: Staying over?, required: true }
      - { key: nights, type: number, label: Nights, min: 1, required: true, when: stay }
      - { key: source, type: hidden }
      - { key: badge, type: text, label: Badge, default: guest, locked: true }
      - { key: tier, type: select, label: Tier, options: [a, b], default: a, locked: true }
  - key: more
    fields:
      - { key: email, type: email, label: Your email, required: true }
      - { key: town, type: text, label: Your town }
      - { key: diet, type: multiselect, label: Your diet, options: [Vegan, Halal] }
      - { key: extra, type: multiselect, label: Extras, options: [Towel] }
      - { key: rate, type: matrix, label: Rate, rows: [Food, Venue], columns: [Bad, Good] }
      - { key: order, type: ranking, label: Best first, options: [Sea, Hills] }
      - { key: photo, type: file, label: Photo }
      - key: guests
        type: repeat
        label: Guests
        max: 1
        fields: [{ key: name, type: text, label: Name, required: true }]
`;

const SIGNED = `name: Signed
pages:
  - { key: one, fields: [{ key: note, type: text, label: Your note, required: true }] }
  - key: two
    fields:
      - { key: town, type: text, label: Your town }
      - { key: terms, type: consent, label: I accept, required: true }
`;

/** Under a base and with trailing slashes, where addresses most easily go wrong. */
export const SITE: SiteSpec = {
  name: 'discovery',
  config: { base: '/x', trailingSlash: 'always', site: 'https://forms.example' },
  files: {
    'content/surveys/trip.yaml': TRIP,
    'content/surveys/signed.yaml': SIGNED,
    'content/surveys/tea.yaml': survey('Tea </script>'),
    'content/surveys/café.yaml': survey('Café'),
    'content/surveys/careful.yaml': survey('Careful', 'confirm: true'),
    'content/surveys/quiet.yaml': survey('Quiet', 'agents: off'),
    'content/surveys/readable.yaml': survey('Readable', 'agents: read'),
    'content/surveys/once.yaml': survey('Once', 'limit: 1'),
    'content/surveys/away.yaml': survey('Away', "thanks: [{ redirect: '/x/several/?said={{ note }}' }]"),
    'content/surveys/inapp.yaml': survey('In app', 'kind: feedback'),
    'src/pages/several.astro': page(
      ['tea', 'café', 'tea', 'quiet'].map((id) => `<Survey id="${id}" />`).join(''),
    ),
  },
};
