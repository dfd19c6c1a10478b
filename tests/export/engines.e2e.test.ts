/** Outside readers open files from SQLite. PostgreSQL's are the same bytes, so they open too. */
import { expect, onTestFinished, test, vi } from 'vitest';
import { exportSav } from '../../src/results/export/sav/sav.ts';
import { exportZip } from '../../src/results/export/zip/zip.ts';
import { openForTest, postgresUrl, sqliteUrl } from '../store/fixtures.ts';
import { bytesOf, DINNER, formOf, upload } from './party.ts';

const [photo, paper] = [upload('me.jpg'), upload('Zoë.txt')];
const files = { open: async (id: string) => ReadableStream.from([Buffer.from(id)]) };

async function filesFrom(url: string) {
  const store = await openForTest(url);
  const { job, answer, publish } = await formOf(DINNER, store, 'dinner');
  const guests = [{ guest: '00420', diet: ['gf', 'Nuts'], papers: [paper] }, { guest: '語 😀' }];
  const first = await answer({ name: '=1+1', menu: 'veg', ratings: { Food: 'Good' }, photo, guests });
  await publish(`${DINNER}  - { key: fee, type: number, label: Fee }\n`);
  const second = await answer({ email: 'chair@example.org', fee: 0.1 });
  for (const [place, id] of [first, second].entries())
    await store.db
      .updateTable('submissions')
      .set({ id: `id${place}`, submitted_at: '2030-03-27T21:05:00.000Z' })
      .where('id', '=', id)
      .execute();
  const written = [exportSav(job), exportSav({ ...job, sheet: 'guests' }), exportZip({ ...job, files })];
  return Promise.all(written.map(async (chunks) => (await bytesOf(chunks)).toString('latin1')));
}

test('the SPSS files and the zip from PostgreSQL equal those from SQLite', async () => {
  const postgres = await postgresUrl();
  // Both kinds of file say when they were made.
  vi.setSystemTime(Date.now());
  onTestFinished(() => void vi.useRealTimers());
  const expected = await filesFrom(sqliteUrl());
  expect(expected[2]).toContain(paper.id);
  expect(await filesFrom(postgres)).toEqual(expected);
});
