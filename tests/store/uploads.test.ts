import { describe, expect, test } from 'vitest';
import { ENGINES, openForTest, resultsOf, readAll, submission } from './fixtures.ts';

const upload = (id) => ({
  id,
  form: 'meetup',
  field: 'cv',
  name: 'Zoë.pdf',
  type: 'application/pdf',
  size: 3e9,
  sha256: 'ab',
});
const inMinutes = (minutes) => new Date(Date.now() + minutes * 60_000);

describe.each(ENGINES)('$name', ({ createUrl }) => {
  async function openWith(...ids) {
    const store = await openForTest(await createUrl());
    for (const id of ids) await store.addUpload(upload(id));
    return store;
  }

  test('gives known uploads in the order asked, each with its first claim', async () => {
    const store = await openWith('a', 'b');
    const { id } = await store.addSubmission(submission({ uploads: ['a', 'a'] }));
    expect(await resultsOf(store, [{ uploads: ['a'] }])).toBe('stored');
    expect(await store.getUploads(['b', 'unknown', 'a'])).toEqual([
      upload('b'),
      { ...upload('a'), submissionId: id },
    ]);
    expect(await store.getUploads([])).toEqual([]);
  });

  test('sweeps only what is old and unclaimed', async () => {
    const store = await openWith('a', 'b');
    await store.addSubmission(submission({ uploads: ['a'] }));
    expect(await store.removeAbandonedUploads(inMinutes(-1))).toEqual([]);
    expect(await store.removeAbandonedUploads(inMinutes(1))).toEqual(['b']);
    expect(await resultsOf(store, [{ uploads: ['a', 'b'] }, { uploads: ['a'] }])).toBe(
      'missing-upload stored',
    );
    expect(await readAll(store)).toHaveLength(2);
  });

  test('a submission that is not stored claims nothing', async () => {
    const store = await openWith('a');
    const idempotency = { key: 'k', digest: 'd' };
    const batch = [
      { idempotency },
      { uploads: ['a'], idempotency },
      { uploads: ['gone'], idempotency },
      { uploads: ['a'], isClosed: true },
      { uploads: ['a', 'gone'] },
      { uploads: ['a'], form: 'other' },
    ];
    expect(await resultsOf(store, batch)).toBe(
      'stored repeated repeated closed missing-upload missing-upload',
    );
    expect(await store.removeAbandonedUploads(inMinutes(1))).toEqual(['a']);
  });
});
