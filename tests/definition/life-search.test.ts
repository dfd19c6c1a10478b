/** A false error would stop a build, so what the reader says of screen-outs is held against trying the answers. */
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { screenedAt } from '../../src/engine/screening.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';

const PAGES = `pages:
  - fields:
      - { key: n, type: number, label: N, min: 0, max: 4, step: 1, required: true }
      - { key: b, type: boolean, label: B }
  - fields:
      - { key: x, type: number, label: X, when: n > 1, required: true }
      - { key: s, type: select, label: S, options: [p, q], required: true }
`;
const formOf = (rules: string[], key = 'screenOut') =>
  `name: A\n${key}: [${rules.map((rule, index) => `{ when: "${rule}", text: T${index} }`).join()}]\n${PAGES}`;

const localised = localise(readDefinition(`name: A\n${PAGES}`, 'a.yaml').definition!);
const verdicts = [0, 1, 2, 3, 4].flatMap((n) =>
  [true, false, undefined].flatMap((b) =>
    [0, 1, 1.5, 2, 2.5, 3, 9].flatMap((x) =>
      ['p', 'q'].map((s) => judge(SERVER_ENGINE, localised, { n, b, x, s })),
    ),
  ),
);

const comparison = fc
  .tuple(
    fc.constantFrom('n', 'x', 'n + x'),
    fc.constantFrom('<', '<=', '>', '>=', '==', '!='),
    fc.constantFrom('1', '2', '3', 'n'),
  )
  .map((parts) => parts.join(' '));
const atom = fc.oneof(
  comparison,
  comparison,
  fc.constantFrom('b', 'not b', "s == 'p'", 'not answered(x)', 'x in [1, 2]'),
);
const rule = fc.oneof(
  atom,
  fc.tuple(atom, fc.constantFrom('and', 'or'), atom).map((parts) => parts.join(' ')),
);

test('a screen-out that is refused is one that nobody gets, or lets nobody through', async () => {
  let refused = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(rule, { minLength: 1, maxLength: 3 }), async (rules) => {
      const source = formOf(rules);
      const [fault] = readDefinition(source, 'a.yaml').diagnostics;
      // As endings, the same rules are read with no closer search.
      const endings = readDefinition(formOf(rules, 'thanks'), 'a.yaml').definition;
      if (!fault || !endings) return;
      refused++;
      const screenOut = localise(endings).form.thanks;
      const met = new Set(verdicts.map((verdict) => screenedAt(verdict, screenOut)?.ending.text));
      const [, blamed] = /text: (T\d)/.exec(source.split('\n')[1]!.slice(fault.column))!;
      expect(met).not.toContain(fault.message.includes('everybody') ? undefined : blamed);
    }),
    { seed: 14, numRuns: 250 },
  );
  expect(refused).toBeGreaterThan(20);
});

test('no half-written key crashes the reader', async () => {
  const scalar = fc.constantFrom('', 'true', 'b', 'n >', 'outcome()', '3', '{{ outcome() }}', 'nobody');
  const item = fc.dictionary(
    fc.constantFrom('when', 'key', 'limit', 'to', 'text', 'subject', 'redirect'),
    scalar,
  );
  const keys = fc.constantFrom(
    'screenOut',
    'quotas',
    'receipt',
    'thanks',
    'seats',
    'replyTo',
    'waitlist',
    'limit',
  );
  const field = fc.dictionary(
    fc.constantFrom('type', 'key', 'shuffle', 'fields', 'options', 'when'),
    fc.oneof(scalar, fc.constantFrom('group', 'assign', 'select', [{}], [{ key: 'b', type: 'boolean' }])),
  );
  const page = fc.record(
    { shuffle: fc.boolean(), fields: fc.array(field, { maxLength: 3 }) },
    { requiredKeys: [] },
  );
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(keys, fc.oneof(scalar, item, fc.array(item, { maxLength: 3 }))),
      fc.array(page, { maxLength: 3 }),
      async (written, pages) => {
        const { definition, diagnostics } = readDefinition(
          JSON.stringify({ name: 'A', ...written, pages }),
          'a.json',
        );
        expect(!definition).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      },
    ),
    { seed: 14, numRuns: 600 },
  );
});
