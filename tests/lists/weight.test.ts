import { brotliCompressSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { buildAssets } from '../../src/bundle/assets.ts';
import { formDocument } from '../../src/render/document.ts';
import { siteOf } from '../parity/app.ts';
import { defined, REGION, town } from './support.ts';

const MOST_ADDED = 3000;

const ROWS = Array.from({ length: 40_000 }, (_, row) => `${row},Town ${row},${row % 2 ? 'north' : 'south'}`);
const FILES = { 'towns.csv': `code,name,region\n${ROWS.join('\n')}` };

/** The page with its stylesheet, and its script, each in brotli. */
async function weightOf(question: string) {
  const { definition } = defined(
    `fields: [{ key: who, type: text, label: Name }, ${REGION}, ${question}]`,
    FILES,
  );
  const assets = await buildAssets([definition]);
  const page = formDocument(siteOf([definition], {}, assets), definition, 'en');
  const { script, style } = assets.islands.trip!;
  expect(page).toContain(assets.styles[style]);
  return brotliCompressSync(page).length + brotliCompressSync(assets.files.get(script)!).length;
}

test.for(['select', 'multiselect'])(
  'a cascading %s of 40,000 rows adds at most 3 kB to the same form with three options',
  async (type, { annotate }) => {
    const short = await weightOf(`{ key: town, type: ${type}, label: Town, options: [Aby, Bex, Cully] }`);
    const added = (await weightOf(town('', type))) - short;
    await annotate(`${added} bytes in brotli`);
    expect(added).toBeLessThanOrEqual(MOST_ADDED);
  },
);
