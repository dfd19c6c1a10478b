import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../support/process.ts';
import { buildSite } from '../support/site.ts';
import { QUESTIONNAIRES } from './questionnaires.ts';

export const EVERY_TYPE = `name: Every type
description: Two minutes, **no account** needed.
fields:
  - { key: who, type: text, label: Your name, hint: As on your badge, required: true }
  - { key: email, type: email, label: Your email, required: true }
  - { key: site, type: url, label: Your website }
  - { key: phone, type: tel, label: Your phone }
  - { key: guests, type: number, label: Guests, min: 0, max: 2000 }
  - { key: day, type: date, label: Arrival }
  - { key: about, type: note, label: About the talks, text: Be **frank**. }
  - { key: score, type: scale, label: The talks, min: 1, max: 7, minLabel: Dull, maxLabel: Gripping, required: true }
  - { key: venue, type: satisfaction, label: The venue }
  - { key: recommend, type: nps, label: Would you recommend us? }
  - key: job
    type: select
    label: Your job
    hint: Pick the closest
    options: [Student, { value: staff, label: Member of staff }]
  - { key: month, type: select, label: Best month, options: [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec] }
  - { key: diet, type: multiselect, label: Your diet, options: [Vegan, Halal, 01] }
  - { key: again, type: boolean, label: Coming again? }
  - { key: story, type: textarea, label: Your story }
  - { key: terms, type: consent, label: I accept the terms, required: true }
thanks: See you in **autumn**.
`;

/** Places, links that lead back, a start and a screener, all on one form. */
const EVENING = `name: Evening class
editable: true
resume: true
locales: [en, de]
screenOut: [{ when: age < 18, text: This class is for adults. }]
pages:
  - fields:
      - { key: arm, type: assign, options: [a, b] }
      - { key: who, type: text, label: Your name, required: true }
      - { key: age, type: number, label: Your age }
  - fields:
      - key: table
        type: select
        label: Your table
        options: [{ value: Wheel, capacity: 1 }, { value: Bench, capacity: 90 }]
`;

const ORDER = `name: Your order
fields:
  - { key: who, type: text, label: Your name, hint: As on the parcel }
  - { key: email, type: email, label: Your email }
  - { key: phone, type: tel, label: Your phone }
  - { key: postcode, type: text, label: Postcode, pattern: '[0-9]{3}-[0-9]{4}', placeholder: 123-4567 }
  - { key: minutes, type: number, label: Minutes, step: 1, max: 600 }
  - { key: order, type: hidden, required: true }
`;

/** Each is also a property of a form element, or of every object. */
export const SHADOWING_KEYS = ['action', 'submit', 'name', 'role', 'constructor', 'hidden', 'closest'];

const oneQuestion = (name: string, more = '') => `name: ${name}
${more}
fields:
  - { key: word, type: text, label: ${name} word, required: true }
`;

const hostPage = (title: string, body: string, head = '') => `---
import { ClientRouter } from 'astro:transitions';
import { Survey } from 'askwell/components';
---
<!doctype html>
<html lang="en">
  <head><meta charset="utf-8" /><title>${title}</title>${head}</head>
  <body><main><h1>${title}</h1>${body}</main></body>
</html>
`;

const routedPage = (title: string, body: string) =>
  hostPage(
    title,
    `<a href="/a">To A</a> <a href="/b">To B</a> <a href="/none">To none</a>${body}`,
    '<ClientRouter />',
  );

/** The one site that the browser tests share. */
export function fixtureSite() {
  return buildSite({
    name: 'browser',
    files: {
      // The icon is the site's own affair, and Chromium logs an error where there is none.
      'public/favicon.ico': '',
      ...Object.fromEntries(
        Object.entries(QUESTIONNAIRES).map(([handle, text]) => [`content/surveys/${handle}.yaml`, text]),
      ),
      'content/surveys/every.yaml': EVERY_TYPE,
      'content/surveys/evening.yaml': EVENING,
      'content/surveys/order.yaml': ORDER,
      'content/surveys/café.yaml': oneQuestion('Café'),
      'content/surveys/tea.yaml': oneQuestion('Tea'),
      'content/surveys/private.yaml': oneQuestion('Private', 'agents: off'),
      'content/surveys/readable.yaml': oneQuestion('Readable', 'agents: read'),
      'content/surveys/keys.json': JSON.stringify({
        name: 'Keys',
        fields: SHADOWING_KEYS.map((key) => ({ key, type: 'text', label: `The ${key}`, required: true })),
      }),
      'content/surveys/product-20.yaml': readFileSync(join(ROOT, 'bench/fixtures/product-20.yaml'), 'utf8'),
      'src/pages/several.astro': hostPage(
        'Several',
        ['tea', 'every', 'tea']
          .map((id, at) => `<div data-testid="${at}"><Survey id="${id}" /></div>`)
          .join(''),
      ),
      'src/pages/a.astro': routedPage('A', '<Survey id="every" />'),
      'src/pages/b.astro': routedPage('B', '<Survey id="café" />'),
      'src/pages/routed-trip.astro': routedPage('Routed', '<Survey id="trip" />'),
      'src/pages/routed-evening.astro': routedPage('Routed', '<Survey id="evening" />'),
      'src/pages/two-evenings.astro': hostPage('Two', '<Survey id="evening" /><Survey id="evening" />'),
      'src/pages/order.astro': hostPage('Order', '<Survey id="order" />'),
      'src/pages/none.astro': routedPage('None', ''),
    },
  });
}
