import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { definition, ENGINES, openForTest, readAll, resultsOf, submission } from './fixtures.ts';

describe.each(ENGINES)('$name', ({ createUrl }) => {
  const limited = (limit, handle = 'meetup') => ({ ...definition(`v${limit}`, [], handle), limit });
  const keyed = (key, digest = 'a') => ({ idempotency: { key, digest } });

  async function open(...definitions) {
    const store = await openForTest(await createUrl());
    await store.saveVersions(definitions);
    return store;
  }

  test('a burst fills a limit exactly, first come first served', async () => {
    const store = await open(limited(100));
    const add = (n) => store.addSubmission(submission({ answers: { n } }));
    const results = await Promise.all(Array.from({ length: 150 }, (_, n) => add(n)));
    const refused = { kind: 'short', shortfall: [{ kind: 'form', amount: 1, left: 0 }] };
    expect(results.slice(100)).toEqual(Array(50).fill(refused));
    expect((await readAll(store)).map(({ answers }) => answers.n)).toEqual([...Array(100).keys()]);
    expect(await store.countSubmissions('meetup')).toBe(100);
    expect(await store.countSubmissions('unknown')).toBe(0);
  });

  test('a retry takes no place, and is answered when the form is full or closed', async () => {
    const store = await open(limited(2));
    const batch = ['a', 'a', 'b', 'c', 'b'].map((key) => keyed(key));
    expect(await resultsOf(store, batch)).toBe('stored repeated stored short repeated');
    const late = [keyed('a'), keyed('a', 'other'), keyed('c'), { status: 'spam' }];
    const closed = late.map((each) => ({ ...each, isClosed: true }));
    expect(await resultsOf(store, closed)).toBe('repeated conflict closed closed');
    await store.saveVersions([limited(3)]);
    expect(await resultsOf(store, [keyed('c')])).toBe('stored');
  });

  test('spam takes no place and needs none', async () => {
    const store = await open(limited(1));
    const batch = ['spam', 'new', 'spam', 'new'].map((status) => ({ status }));
    expect(await resultsOf(store, batch)).toBe('stored stored stored short');
    expect(await store.countSubmissions('meetup')).toBe(1);
  });

  test('any batch has the results of its submissions taken one by one', async () => {
    const store = await open();
    const item = fc.record(
      {
        form: fc.constantFrom('a', 'b'),
        status: fc.constantFrom('new', 'reviewed', 'spam'),
        answers: fc.record({ code: fc.constantFrom('p', 'q', 'r', 's', 't') }),
        isClosed: fc.constantFrom(false, false, true),
        idempotency: fc.record({ key: fc.constantFrom('j', 'k', 'l'), digest: fc.constantFrom('x', 'y') }),
      },
      { requiredKeys: ['form', 'status'] },
    );
    const batches = await fc.sample(fc.array(item, { minLength: 4, maxLength: 16 }), {
      seed: 1,
      numRuns: 25,
    });
    const outcomes = async (form) => (await readAll(store, form)).map(({ outcome }) => outcome);
    for (const [run, batch] of batches.entries()) {
      await store.saveVersions(
        ['alone', 'batch'].flatMap((space) => [
          limited(2, `${space}-${run}-a`),
          {
            ...definition('v1', [{ key: 'code', unique: true }], `${space}-${run}-b`),
            limit: 1,
            waitlist: true,
          },
        ]),
      );
      const within = (space) => batch.map((item) => ({ ...item, form: `${space}-${run}-${item.form}` }));
      const alone = [];
      for (const item of within('alone')) alone.push(await resultsOf(store, [item]));
      expect(await resultsOf(store, within('batch'))).toBe(alone.join(' '));
      expect(await outcomes(`batch-${run}-b`)).toEqual(await outcomes(`alone-${run}-b`));
      const kept = (await readAll(store, `batch-${run}-a`)).filter(({ status }) => status !== 'spam');
      expect(await store.countSubmissions(`batch-${run}-a`)).toBe(kept.length);
    }
  });
});
