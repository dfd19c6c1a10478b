import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import type { Definition } from '../../src/engine/form.ts';
import { LIMITS } from '../../src/engine/limits.ts';
import { holdList, holdListsOf } from '../../src/fields/list/hold.ts';
import { heldList } from '../../src/fields/list/option-list.ts';
import { readTable, readTableInTurns } from '../../src/fields/list/table.ts';
import { previewOptions } from '../../src/studio/builder/preview/render.ts';
import { defined, REGION, serve, town, TOWNS } from './support.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

const FORM = `fields: [${REGION}, ${town()}]`;
const withRow = (name: string) => ({ 'towns.csv': `${TOWNS}\n7,${name},${name},north,1` });
const digestOf = ({ files }: Definition) => files!['towns.csv']!;

/** Other lists come and go, and memory is collected. */
async function muchLater() {
  for (const digest of ['a', 'b', 'c']) holdList({ name: 'x.csv', digest }, new Uint8Array(LIMITS.listBytes));
  for (let round = 0; round < 3; round++) {
    await nextTurn();
    collectGarbage();
  }
}

test('a list stays in memory only while a definition that names it does', async () => {
  const read = defined(FORM, withRow('Read')).definition;
  const stored: Definition = structuredClone(defined(FORM, withRow('Stored')).definition);
  await holdListsOf(stored, () => undefined);
  const dropped = digestOf(defined(FORM, withRow('Dropped')).definition);
  await muchLater();
  const isHeld = (digest: string) => !!heldList(digest);
  expect([digestOf(read), digestOf(stored), dropped].map(isHeld)).toEqual([true, true, false]);
});

test('a live form keeps its list, and an earlier version’s is read again', async () => {
  const { search, submit, services, definition } = await serve(FORM, withRow('Live'));
  async function saveEarlier() {
    const earlier = defined(FORM, withRow('Earlier'));
    await services.store.saveVersions([earlier.definition], earlier.contents);
    await services.store.saveVersions([definition]);
    return [earlier.definition.version, digestOf(earlier.definition)] as const;
  }
  const [version, digest] = await saveEarlier();
  await muchLater();
  expect(heldList(digest)).toBeUndefined();
  expect(await submit({ area: 'north', town: 'Live' })).toMatchObject({ town: '7' });
  const replies = await Promise.all([1, 2].map(() => search(`field=town&q=7&version=${version}`)));
  expect(replies.map(({ exact }) => exact.label)).toEqual(['Earlier', 'Earlier']);
});

test('a file that is read in turns gives the same table, and lets other work through', async () => {
  const rows = Array.from({ length: 6000 }, (_, row) => `${row};"東京; ""${row}""\r\nö"`);
  const bytes = Buffer.from(['\uFEFFTowns', '', 'code;name', ...rows].join('\r\n'));
  let hasWaited = false;
  setImmediate(() => (hasWaited = true));
  const table = await readTableInTurns(bytes, 'code');
  expect([hasWaited, table.rows.length]).toEqual([true, 6000]);
  expect(table).toEqual(readTable(bytes, 'code'));
});

test('the preview searches a list that its thread has never read', async () => {
  const { services, definition } = await serve(FORM, withRow('Previewed'));
  const { exact } = await previewOptions(services, definition, { query: 'field=town&q=7' });
  expect(exact).toMatchObject({ label: 'Previewed' });
});
