import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ENGINES, openForTest, resultsOf, readAll, submission } from './fixtures.ts';

describe.each(ENGINES)('$name', ({ createUrl }) => {
  const open = async () => openForTest(await createUrl());
  const keyed = (key, limit, digest = 'a') => ({ limit, idempotency: { key, digest } });

  test('a burst fills a limit exactly, first come first served', async () => {
    const store = await open();
    const add = (n) => store.addSubmission(submission({ limit: 100, answers: { n } }));
    const results = await Promise.all(Array.from({ length: 150 }, (_, n) => add(n)));
    expect(results.slice(100)).toEqual(Array(50).fill({ outcome: 'full' }));
    expect((await readAll(store)).map(({ answers }) => answers.n)).toEqual([...Array(100).keys()]);
    expect(await store.countSubmissions('meetup')).toBe(100);
    expect(await store.countSubmissions('unknown')).toBe(0);
  });

  test('a retry takes no place, and is answered when the form is full or closed', async () => {
    const store = await open();
    const batch = ['a', 'a', 'b', 'c', 'b'].map((key) => keyed(key, 2));
    expect(await resultsOf(store, batch)).toBe('stored repeated stored full repeated');
    const closed = [keyed('a', 0), keyed('a', 0, 'other'), keyed('c', 0), { limit: 0, status: 'spam' }];
    expect(await resultsOf(store, closed)).toBe('repeated conflict full full');
    expect(await resultsOf(store, [keyed('c', 3)])).toBe('stored');
  });

  test('spam takes no place and needs none', async () => {
    const store = await open();
    const batch = ['spam', 'new', 'spam', 'new'].map((status) => ({ status, limit: 1 }));
    expect(await resultsOf(store, batch)).toBe('stored stored stored full');
    expect(await store.countSubmissions('meetup')).toBe(1);
  });

  test('any batch has the outcomes of its submissions taken one by one', async () => {
    const store = await open();
    const item = fc.record(
      {
        form: fc.constantFrom('a', 'b'),
        status: fc.constantFrom('new', 'reviewed', 'spam'),
        limit: fc.nat(5),
        idempotency: fc.record({ key: fc.constantFrom('j', 'k', 'l'), digest: fc.constantFrom('x', 'y') }),
      },
      { requiredKeys: ['form', 'status'] },
    );
    const batches = await fc.sample(fc.array(item, { minLength: 4, maxLength: 16 }), {
      seed: 1,
      numRuns: 25,
    });
    for (const [run, batch] of batches.entries()) {
      const within = (space) => batch.map((item) => ({ ...item, form: `${space}-${run}-${item.form}` }));
      const alone = [];
      for (const item of within('alone')) alone.push(await resultsOf(store, [item]));
      expect(await resultsOf(store, within('batch'))).toBe(alone.join(' '));
      const kept = (await readAll(store, `batch-${run}-a`)).filter(({ status }) => status !== 'spam');
      expect(await store.countSubmissions(`batch-${run}-a`)).toBe(kept.length);
    }
  });
});
