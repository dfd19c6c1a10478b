import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDefinition } from '../../../src/definition/read.ts';
import type { Rule } from '../../../src/engine/expression.ts';
import * as operators from '../../../src/engine/operators.ts';
import { evaluate } from '../../../src/engine/verdict.ts';
import { clean } from '../support.ts';
import { FIELDS, said, withWhen } from './support.ts';
import { parseExpression } from '../../support/expression.ts';

const dead = (what: string) => [expect.stringContaining(`no answers can lead to ${what};`)];
const text = (key: string, when: string) => `{ key: ${key}, type: text, label: L, when: "${when}" }`;
const adding = (...fields: string[]) => FIELDS + fields.map((field) => `  - ${field}\n`).join('');

test.each([
  "role == 'staff' and role == 'student'",
  "age > 3 and role == 'staff' and not answered(role)",
  'score > 10',
  'size * score > 100',
  "'vegan' in diet and 'none' in diet",
  'count(diet) > 3',
  'sum(rating) > 6',
  "name == 'x' and not answered(name)",
])('%s is never true', (when) => {
  expect(said(withWhen(when))).toEqual(dead('`last`'));
});

test.each([
  "role != 'staff' and role != 'student'",
  'age > 3 and not age > 4',
  "born < today() and age(born) > 17 and ranks[0] == 'a'",
  'count(guests) > 1 and guests[0].years != guests[1].years',
  'sum(rating) == 6 and count(diet) == 2',
])('%s may be true', (when) => {
  clean(withWhen(when));
});

test('follows the cascade through open and calculated fields, and blames only the first dead rule', () => {
  const employer = text('employer', "role == 'staff'");
  const both = text('z', "employer == 'x' and role == 'student'");
  expect(said(adding(employer, both, text('after', 'answered(z)')))).toEqual(dead('`z`'));
  expect(said(adding('{ key: n, type: calculated, value: score * 2 }', text('z', 'n > 20')))).toEqual(
    dead('`z`'),
  );
});

test('takes in the conditions of groups, pages and options', () => {
  const group = `{ key: g, type: group, label: G, when: member, fields: [${text('z', 'not member')}] }`;
  expect(said(adding(group))).toEqual([expect.stringMatching(/`z`;.*around it/)]);
  const choice = (more: string) =>
    `{ key: c, type: select, label: C, options: [x, { value: y, when: member }], ${more} }`;
  expect(said(adding(choice('when: not member')))).toEqual(dead('the option `y`'));
  expect(said(adding(choice(''), text('z', "c == 'y' and not member")))).toEqual(dead('`z`'));
  const pages = (when: string) => `name: T
pages:
  - { key: one, fields: [{ key: a, type: boolean, label: A }] }
  - { key: two, when: a, fields: [{ key: b, type: boolean, label: B }] }
  - { key: three, when: ${when}, fields: [${text('z', 'not a')}] }`;
  expect(said(pages('b and not a'))).toEqual(dead('this page'));
  expect(said(pages('b'))).toEqual(dead('`z`'));
});

test('an impossible ending is an error, and a shadowed one a warning', () => {
  const thanks = (...whens: string[]) =>
    said(`${FIELDS}thanks:\n${whens.map((when) => `  - { when: ${when}, text: T }\n`).join('')}`);
  expect(thanks('score > 10', 'member')).toEqual(dead('this ending'));
  expect(thanks('score > 6', 'score > 8')).toEqual([expect.stringMatching(/^warning .*earlier ending/)]);
  expect(thanks('score > 8', 'score > 6', 'age > 1', 'age > 2')).toEqual([]);
});

test('finds a contradiction at the end of a chain of 2,000 questions', () => {
  const links = Array.from({ length: 2000 }, (_, n) => {
    const when = n ? `when: q${n - 1}` : '';
    return `{ key: q${n}, type: boolean, label: Q, ${when} }`;
  });
  expect(said(adding(...links, text('z', 'q1999 and not q1990')))).toEqual(dead('`z`'));
});

const KINDS = [
  {
    keys: 'type: select, options: [x, y]',
    answers: ['x', 'y'],
    atoms: ["# == 'x'", "# != 'y'", "# in ['x', 'y']", 'answered(#)'],
  },
  { keys: 'type: boolean', answers: [true, false], atoms: ['#', '# == false', 'answered(#)'] },
  { keys: 'type: scale, min: 1, max: 3', answers: [1, 2, 3], atoms: ['# > 1', '# == 2', '# * 2 < 4'] },
  {
    keys: 'type: multiselect, options: [x, y]',
    answers: [['x'], ['y'], ['x', 'y']],
    atoms: ["'x' in #", "# in ['y']", 'count(#) == 1', 'answered(#)'],
  },
  {
    keys: 'type: matrix, rows: [r, s], columns: [1, 2]',
    answers: [undefined, '1', '2']
      .flatMap((r) => [undefined, '1', '2'].map((s) => JSON.parse(JSON.stringify({ r, s }))))
      .slice(1),
    atoms: ["#.r == '1'", 'sum(#) > 2', 'answered(#)', "#.s != '2'"],
  },
];

test('agrees with trying every combination of answers', async () => {
  const literal = fc.tuple(fc.nat(), fc.nat(), fc.boolean());
  const clauses = fc.array(fc.array(literal, { minLength: 1, maxLength: 2 }), { maxLength: 3 });
  const forms = fc.array(fc.tuple(fc.constantFrom(...KINDS), clauses), { minLength: 3, maxLength: 5 });
  const seen = { dead: 0, live: 0 };
  await fc.assert(
    fc.property(forms, (form) => {
      const whens = form.map(([, parts], index) =>
        (index ? parts : [])
          .map((clause) =>
            clause.map(([field, atom, negated]) => {
              const { atoms } = form[field % index]![0];
              return (negated ? 'not ' : '') + atoms[atom % atoms.length]!.replace('#', `q${field % index}`);
            }),
          )
          .map((clause) => `(${clause.join(' or ')})`)
          .join(' and '),
      );
      let worlds = [new Map()];
      const expected: number[] = [];
      form.forEach(([{ answers }], index) => {
        const { tree } = parseExpression(whens[index] || 'true') as Rule;
        const shown = worlds.filter((slots) =>
          evaluate(tree, { engine: { operators }, slots, prefix: '' } as any),
        );
        if (shown.length === 0) expected.push(index);
        // Once reported, a dead rule is set aside.
        const asked = shown.length > 0 ? shown : worlds;
        worlds = worlds.concat(
          asked.flatMap((slots) => answers.map((value) => new Map(slots).set(`q${index}`, { value }))),
        );
      });
      const fields = form.map(
        ([{ keys }], index) => `  - { key: q${index}, label: Q, ${keys}, when: "${whens[index]}" }`,
      );
      const { diagnostics } = readDefinition(`name: T\nfields:\n${fields.join('\n')}`, 'test.yaml');
      expect(diagnostics.map(({ message }) => message)).toEqual(
        expected.map((index) => `no answers can lead to \`q${index}\``),
      );
      seen[expected.length > 0 ? 'dead' : 'live']++;
    }),
    { seed: 3, numRuns: 200 },
  );
  expect(Math.min(seen.dead, seen.live)).toBeGreaterThan(30);
});
