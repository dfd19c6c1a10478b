import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clashesOf, compare, merge, merged, settled } from '../../src/studio/builder/saving/merge.ts';
import { spliceBetween, spliced } from '../../src/studio/builder/saving/protocol.ts';

const question = (key: string) => `  - key: ${key}\n    type: text\n    label: ${key.toUpperCase()}\n`;
const form = (...parts: string[]) => `name: Trip\nfields:\n${parts.join('')}`;
const [A, B, C] = ['a', 'b', 'c'].map(question) as [string, string, string];
const REQUIRED = '    required: true\n';

test('changes to neighbouring lines are both kept, and the same change once', () => {
  const base = form(A, B);
  const mine = base.replace('type: text', 'type: email').replace('Trip', 'Tour');
  const theirs = base.replace('label: A', 'label: Mail').replace('Trip', 'Tour');
  expect(merged(base, mine, theirs)).toBe(mine.replace('label: A', 'label: Mail'));
});

test('two changes to one line clash, and the rest is still joined', () => {
  const base = form(A, B);
  const parts = merge(base, base.replace('label: B', 'label: Mine'), form(C, A, B.replace('B', 'Theirs')));
  expect(clashesOf(parts)).toEqual([
    { mine: ['    label: Mine'], theirs: ['    label: Theirs'], line: 8, canKeepBoth: false },
  ]);
  expect(settled(parts, ['mine'])).toBe(form(C, A, B.replace('B', 'Mine')));
});

test.each([
  ['the last', form(A, B), form(A, B, REQUIRED), form(A)],
  ['a middle', form(A, B, C), form(A, B, REQUIRED, C), form(A, C)],
])('a setting on %s question, which the other removed, does not move to another', (_, base, mine, theirs) => {
  expect(merged(base, mine, theirs)).toBeUndefined();
  expect(merged(base, theirs, mine)).toBeUndefined();
});

test('of two additions at one place both can stay, and a setting stays with its question', () => {
  for (const [mine, theirs] of [
    [REQUIRED, B],
    [B, REQUIRED],
  ] as const) {
    const parts = merge(form(A), form(A, mine), form(A, theirs));
    expect(clashesOf(parts)).toMatchObject([{ canKeepBoth: true }]);
    expect(settled(parts, ['both'])).toBe(form(A, REQUIRED, B));
  }
});

const text = fc
  .array(fc.constantFrom('a', 'b', 'c', '', '😀'), { maxLength: 9 })
  .map((all) => all.join('\n'));

test('any merge keeps a change that only one made, and a comparison gives back either text', async () => {
  await fc.assert(
    fc.asyncProperty(text, text, async (one, other) => {
      expect([merged(one, other, one), merged(one, one, other), merged(one, other, other)]).toEqual([
        other,
        other,
        other,
      ]);
      const parts = compare(one, other);
      expect(settled(parts)).toBe(one);
      expect(
        settled(
          parts,
          clashesOf(parts).map(() => 'theirs'),
        ),
      ).toBe(other);
      expect(spliced(one, spliceBetween(one, other))).toBe(other);
    }),
    { seed: 13, numRuns: 500 },
  );
});

test('every line that either wrote is there when their side is chosen', async () => {
  const changes = fc.array(fc.constantFrom('keep', 'keep', 'drop', 'change', 'add'), {
    minLength: 8,
    maxLength: 8,
  });
  const write = (who: string, steps: string[]) =>
    steps.flatMap(
      (step, at) => ({ keep: [`${at}`], drop: [], change: [who + at], add: [`${at}`, who + at] })[step]!,
    );
  await fc.assert(
    fc.asyncProperty(changes, changes, async (my, their) => {
      const lines = { mine: write('mine', my), theirs: write('theirs', their) };
      const whole = (all: string[]) => [...all, 'end'].join('\n');
      const parts = merge(whole([...'01234567']), whole(lines.mine), whole(lines.theirs));
      for (const side of ['mine', 'theirs'] as const) {
        const result = settled(
          parts,
          clashesOf(parts).map(() => side),
        ).split('\n');
        const own = (all: string[]) => all.filter((line) => line.startsWith(side));
        expect(own(result)).toEqual(own(lines[side]));
        expect(new Set(result).size).toBe(result.length);
      }
    }),
    { seed: 13, numRuns: 500 },
  );
});
