import type { Locator, Page } from 'playwright-core';
import { buildSite } from '../support/site.ts';

const NAME = '{ key: who, type: text, label: Your name, required: true }';

const SURVEYS = {
  permit: `name: Permit
locales: [en, ar]
agents: full
editable: true
resume: true
review: true
pages:
  - title: You
    fields: [${NAME}]
  - title: Agreement
    fields:
      - { key: sign, type: signature, label: { en: Your signature, ar: توقيعك }, required: true }
`,
  delivery: `name: Delivery
locales: [en, ar]
fields:
  - ${NAME}
  - { key: place, type: location, label: { en: Where is it?, ar: أين المكان؟ }, required: true }
  - { key: sign, type: signature, label: { en: Your signature, ar: توقيعك }, required: true }
`,
  quick: `name: Quick
layout: one-at-a-time
fields:
  - { key: sign, type: signature, label: Your signature, required: true }
  - { key: place, type: location, label: Where is it?, required: true }
  - ${NAME}
`,
  crew: `name: Crew
agents: full
fields:
  - ${NAME}
  - key: people
    type: repeat
    label: People
    min: 1
    max: 3
    fields:
      - { key: sign, type: signature, label: Signature }
      - { key: home, type: location, label: Home }
`,
  sighting: `name: Sighting
agents: full
fields:
  - ${NAME}
  - { key: place, type: location, label: Where is it? }
  - { key: landmark, type: text, label: Nearest landmark, when: place.accuracy > 100 }
`,
};

/** The location's tests share it. */
export function captureSite() {
  const files = Object.entries(SURVEYS).map(([handle, text]) => [`content/surveys/${handle}.yaml`, text]);
  return buildSite({ name: 'capture', files: { 'public/favicon.ico': '', ...Object.fromEntries(files) } });
}

export const padOf = (scope: Page | Locator) => scope.locator('.aw-pad > svg');
export const inkOf = (scope: Page | Locator) => padOf(scope).locator('path').getAttribute('d');

export const ZIGZAG = [
  [0.1, 0.6],
  [0.2, 0.2],
  [0.3, 0.65],
  [0.45, 0.3],
  [0.55, 0.6],
  [0.8, 0.45],
];

/** Points are shares of the pad's width and height. */
export async function onPad(pad: Locator, points: number[][]) {
  await pad.evaluate((element) => element.scrollIntoView({ block: 'center', behavior: 'instant' }));
  // It waits until the page has stopped moving.
  await pad.hover();
  const { x, y, width, height } = (await pad.boundingBox())!;
  return points.map(([across, down]) => ({ x: x + across! * width, y: y + down! * height }));
}

export async function draw(pad: Locator, points = ZIGZAG) {
  const { mouse } = pad.page();
  const [first, ...rest] = await onPad(pad, points);
  await mouse.move(first!.x, first!.y);
  await mouse.down();
  for (const { x, y } of rest) await mouse.move(x, y, { steps: 2 });
  await mouse.up();
}
