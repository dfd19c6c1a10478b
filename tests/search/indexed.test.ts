import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { BLOCK_FORMAT } from '../../src/results/blocks/format.ts';
import { indexForm } from '../../src/results/blocks/indexer.ts';
import { scanSubmissions } from '../../src/results/scan.ts';
import { compileSearch, wordsOf } from '../../src/results/search/search.ts';
import { listBlocks } from '../../src/store/blocks/read.ts';
import { define } from '../parity/app.ts';
import { ENGINES, openForTest, readAll, submission } from '../store/fixtures.ts';

const FORM = define('meetup', 'fields: [{ key: story, type: textarea, label: Story }]');
const sizes = { mostRows: 50, mostBytes: 1e6, leastRows: 1 };

const letters = fc.constantFrom(...'oÉß山田𠮷タなー한कि15😀+@%', 'brien', 'ann', '0', '7700', '900123');
const gap = fc.constantFrom('', '', '', ' ', ' ', ...'\n’\'-・,.、()<>"', ', ', ' - ', '--', '\u200B');
const written = (parts: string[], gaps: string[]): string =>
  parts.map((part, at) => gaps[at] + part).join('') + gaps.at(-1);

/** A text, and a search for a stretch of it with other things between its parts. */
const cases = fc
  .record({
    parts: fc.array(letters, { minLength: 5, maxLength: 5 }),
    gaps: fc.array(fc.tuple(gap, fc.option(gap, { freq: 2 })), { minLength: 6, maxLength: 6 }),
    from: fc.nat(3),
    length: fc.nat(3),
    quote: fc.constantFrom('', '', '"'),
  })
  .map(({ parts, gaps, from, length, quote }) => {
    const typedGaps = gaps.map(([stored, other]) => other ?? stored).slice(from, from + length + 1);
    return {
      story: written(
        parts,
        gaps.map(([stored]) => stored),
      ),
      search: quote + written(parts.slice(from, from + length), typedGaps) + quote,
    };
  });

describe.each(ENGINES)('$name', ({ createUrl }) => {
  test('a search through the index finds just what reading every row finds', async () => {
    const samples = await fc.sample(cases, { seed: 15, numRuns: 300 });
    const store = await openForTest(await createUrl());
    await store.saveVersions([FORM]);
    await Promise.all(
      samples.map(({ story }) =>
        store.addSubmission(submission({ version: FORM.version, notShown: '', answers: { story } })),
      ),
    );
    await indexForm(store, 'meetup', { sizes });
    expect(await listBlocks(store.reports, 'meetup', BLOCK_FORMAT)).toHaveLength(6);
    const rows = await readAll(store);

    let narrowed = 0;
    for (const { search } of samples) {
      const compiled = compileSearch([FORM], search);
      const unindexed = rows.filter((row) => compiled.matches({ ...row, notes: [] }));
      const indexed = (await Array.fromAsync(scanSubmissions(store.reports, 'meetup', { search }))).flat();
      expect(
        indexed.map((row) => row.submission.id),
        search,
      ).toEqual(unindexed.map(({ id }) => id));
      if (unindexed.length > 0 && unindexed.length < rows.length) narrowed++;
    }
    expect(narrowed).toBeGreaterThan(150);
  });
});

test('the words of any text that matches pass the sieve', async () => {
  let matched = 0;
  const property = fc.property(cases, ({ story, search }) => {
    const row = { id: 'id', version: FORM.version, answers: { story }, notes: [] };
    const compiled = compileSearch([FORM], search);
    if (!compiled.matches(row)) return true;
    matched++;
    const words = wordsOf(row).join('\n');
    return compiled.sieve.every((entry) => entry.some((clue) => words.includes(clue)));
  });
  await fc.assert(property, { seed: 15, numRuns: 10_000 });
  expect(matched).toBeGreaterThan(5000);
});
