/** One booking of the cabin example, which every channel and browser must store alike. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { listFiles } from '../../scripts/library/files.mjs';
import { ROOT } from '../support/process.ts';
import { buildSite } from '../support/site.ts';

export const UNSIGNED = {
  cabin: 'lake',
  arrive: '2032-02-25',
  leave: '2032-03-03',
  warmth: 22,
  line: '02',
  station: '0203',
  start: { lat: 60.1699, lng: -4.9384 },
  outings: { canoe: 'keen', sauna: 'maybe', stars: 'skip' },
  basket: ['coffee', 'honey'],
  ease: 4,
  name: 'Zoë Example',
  email: 'zoe@example.org',
};

export const BOOKING = { ...UNSIGNED, sign: UNSIGNED.name };
export const TYPED_PLACE = '60.1699 N, 4.9384 W';

/** A week over a leap day comes to 783.405, which binary fractions round down. */
export const PRICE = '€783.41';

export const STORED = {
  ...UNSIGNED,
  nights: 7,
  price: 783.41,
  sign: { id: expect.any(String), name: 'Zoë Example.svg', type: 'image/svg+xml', size: expect.any(Number) },
};

/** The example as it is, as `basic` with the smaller set of tools, and as `screens` with one question at a time. */
export function cabinSite() {
  const read = (path: string) => readFileSync(join(ROOT, path));
  const definition = String(read('content/surveys/cabin.yaml'));
  const beside = listFiles(ROOT, 'content/surveys/cabin').map((path: string) => [path, read(path)]);
  const files = {
    ...Object.fromEntries(beside),
    'public/favicon.ico': '',
    'content/surveys/cabin.yaml': definition,
    'content/surveys/basic.yaml': definition.replace('agents: full', 'agents: basic'),
    'content/surveys/screens.yaml': `layout: one-at-a-time\n${definition}`,
  };
  return buildSite({ name: 'cabin', files });
}
