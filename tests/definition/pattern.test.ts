import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from '../../src/fields/text/pattern.ts';

const ATOMS = String.raw`a b é 😀 . \s \S \d \D \w \W \n \0 \cJ \x61 \u00a0 \u{1F600} \uD83D\uDE00 \. \/ \p{L}
  \P{Script=Latin} [] [^] [a-c] [^\s] [\S\n] [^\W\d] [\b] [[:a] [\-é] [^\p{Lu}1] [😀-😎]`.split(/\s+/);
const CHARACTERS = [...'abA1_ .-/:[é\n\r\v\b\0\u00a0\u2028\ufeff\u0085٤ب😀𝒜', '\ud83d'];

const { pattern } = fc.letrec<{ pattern: string; term: string }>((tie) => ({
  pattern: fc.array(tie('term'), { maxLength: 3 }).map((terms) => terms.join('')),
  term: fc.oneof(
    { maxDepth: 2 },
    fc
      .tuple(fc.constantFrom(...ATOMS), fc.constantFrom('', '', '*', '+?', '?', '{2}', '{0,2}'))
      .map((parts) => parts.join('')),
    fc.constantFrom('^', '$', '\\b'),
    fc
      .tuple(tie('pattern'), tie('pattern'), fc.constantFrom('', '*', '{1,}'))
      .map(([a, b, times]) => `(${a}|${b})${times}`),
  ),
}));

test('every class and escape holds the characters that it does in JavaScript', () => {
  for (const atom of ATOMS) {
    const [ours, native] = [compilePattern(`^${atom}$`), new RegExp(`^${atom}$`, 'u')];
    expect(
      CHARACTERS.filter((each) => ours.test(each)),
      atom,
    ).toEqual(CHARACTERS.filter((each) => native.test(each)));
  }
});

test('agrees with JavaScript on generated patterns', async () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom(...CHARACTERS), maxLength: 4 }), {
    minLength: 20,
  });
  const property = fc.property(pattern, fc.boolean(), texts, (inner, anchored, samples) => {
    const source = anchored ? `^(?:${inner})$` : inner;
    const [ours, native] = [compilePattern(source), new RegExp(source, 'u')];
    expect(samples.filter((each) => ours.test(each))).toEqual(samples.filter((each) => native.test(each)));
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('answers where a backtracking engine would never finish', () => {
  const nested = compilePattern('^(?<run>a+)+$');
  expect(nested.test(`${'a'.repeat(100_000)}!`)).toBe(false);
  expect(nested.test('a'.repeat(100_000))).toBe(true);
});
