import { describe, expect, test } from 'vitest';
import { listSubmissions, type InboxPage } from '../../src/results/inbox.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { ENGINES, openForTest, submission } from '../store/fixtures.ts';

const idsOf = ({ submissions }: InboxPage) => submissions.map(({ id }) => id);

describe.each(ENGINES)('on $name', ({ createUrl }) => {
  /** The form `meetup`, with answers of these lengths, and one submission to `other`. */
  async function storeWith(lengths: number[]) {
    const store = await openForTest(await createUrl());
    const added = lengths.map((length) =>
      store.addSubmission(submission({ answers: { a: 'a'.repeat(length) } })),
    );
    const ids = (await Promise.all(added)).map((result) => (result as { id: string }).id);
    await store.addSubmission(submission({ form: 'other' }));
    return { store, ids };
  }

  test('small and large submissions in any mix are each read once, in batches of bounded size', async () => {
    const small = Array(300).fill(10);
    const { store, ids } = await storeWith([
      2e6,
      ...small,
      6e5,
      6e5,
      6e5,
      ...small,
      ...Array(40).fill(9e4),
      2e6,
    ]);
    for (const order of ['oldest', 'newest'] as const) {
      const batches = await Array.fromAsync(scanSubmissions(store.reports, 'meetup', {}, { order }));
      expect(batches.flat().map((each) => each.submission.id)).toEqual(
        order === 'oldest' ? ids : ids.toReversed(),
      );
      for (const batch of batches.filter(({ length }) => length > 1))
        expect(batch.reduce((sum, { characters }) => sum + characters, 0)).toBeLessThanOrEqual(2 ** 20);
    }
  });

  test('a page of large submissions ends early, and its links lose none', async () => {
    const { store, ids } = await storeWith(Array(20).fill(1e6));
    const list = (cursor?: string) => listSubmissions(store, 'meetup', {}, { cursor, limit: 50 });
    const pages = [await list()];
    while (pages.at(-1)!.nextCursor) pages.push(await list(pages.at(-1)!.nextCursor));
    expect(pages.map((page) => page.submissions.length)).toEqual([8, 8, 4]);
    expect(pages.flatMap(idsOf)).toEqual(ids.toReversed());
    expect(idsOf(await list(pages[2]!.previousCursor))).toEqual(idsOf(pages[1]!));
  });

  test('another form’s inbox overtakes searches with no match, which end when their reader leaves', async () => {
    const { store } = await storeWith(Array(60).fill(6e5));
    const reader = new AbortController();
    const searches = Promise.allSettled(
      ['absent', 'missing', 'größer'].map((search) =>
        listSubmissions(store, 'meetup', { search }, { limit: 50, signal: reader.signal }),
      ),
    );
    expect(idsOf(await listSubmissions(store, 'other', {}, { limit: 50 }))).toHaveLength(1);
    reader.abort();
    expect(await searches).toMatchObject(
      Array(3).fill({ reason: { message: 'The request was cancelled.' } }),
    );
  });
});
