import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { question } from './helper.ts';

const PATTERNS = ['\\d+', '[a-c]{2}|x', '.*', '\\S+', '\\p{L}+', '(a|😀)*b?', '\\w+\\b.?', '[^a]\\s?'];
const OPTIONS = ['a', 'A', 'b', '1', 'true', 'constructor', '__proto__'];
const CHARACTERS = [...'abx1 é😀\n\r\u00a0\u2028@.,-'];

const small = (min: number, max: number) => fc.integer({ min, max });
const some = (keys: Record<string, fc.Arbitrary<unknown>>) => fc.record(keys, { requiredKeys: [] });
const options = fc.subarray(OPTIONS, { minLength: 2 });
const text = fc.string({ unit: fc.constantFrom(...CHARACTERS), maxLength: 6 });
const number = fc.oneof(
  small(-12, 12),
  small(-120, 120).map((tenths) => tenths / 10),
  fc.double(),
);
const choice = fc.constantFrom(...OPTIONS, 'B', 'z', 1, true);
const truth = fc.constantFrom(true, false, 'yes', 'no', 0);
const textKeys = some({
  minLength: small(0, 3),
  maxLength: small(3, 5),
  pattern: fc.constantFrom(...PATTERNS),
});
const none = fc.constant({});

/** A type's own keys, and values that come near its rules. */
const TYPES: Record<string, [fc.Arbitrary<object>, fc.Arbitrary<unknown>]> = {
  text: [textKeys, text],
  textarea: [textKeys, text],
  email: [none, fc.oneof(fc.emailAddress(), text)],
  url: [none, fc.oneof(fc.webUrl(), fc.domain(), text)],
  tel: [none, fc.oneof(fc.nat().map(String), text)],
  number: [some({ min: small(-5, 0), max: small(1, 5), step: fc.constantFrom(0.1, 1) }), number],
  scale: [some({ min: small(-5, 1), max: small(2, 9) }), number],
  satisfaction: [none, number],
  nps: [none, number],
  select: [fc.record({ options }), choice],
  multiselect: [
    fc.record({ options, min: small(0, 2), max: small(2, 3) }, { requiredKeys: ['options'] }),
    fc.array(choice, { maxLength: 5 }),
  ],
  boolean: [none, truth],
  consent: [none, truth],
  date: [none, fc.tuple(small(1999, 2001), small(0, 13), small(27, 32)).map((parts) => parts.join('-'))],
};

test.each(Object.entries(TYPES))('the island and ajv agree on %s', async (type, [keys, near]) => {
  const value = fc.oneof({ arbitrary: near, weight: 4 }, fc.jsonValue({ maxDepth: 2 }));
  const values = fc.array(value, { minLength: 25, maxLength: 25 });
  const seen = { taken: 0, refused: 0 };
  await fc.assert(
    fc.property(keys, fc.boolean(), values, (ownKeys, required, sent) => {
      const field = question(`${type}, ${JSON.stringify({ ...ownKeys, required }).slice(1, -1)}`);
      for (const q of sent) {
        const verdict = field.onServer({ q });
        expect(field.onIsland({ q })).toEqual(verdict);
        if (verdict.faults.length > 0) seen.refused++;
        else if ('q' in verdict.answers) seen.taken++;
      }
    }),
    { seed: 2027, numRuns: 40 },
  );
  expect(Math.min(seen.taken, seen.refused)).toBeGreaterThan(50);
});
