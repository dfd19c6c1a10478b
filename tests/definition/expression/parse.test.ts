import * as fc from 'fast-check';
import jsep from 'jsep';
import { expect, test } from 'vitest';
import { readDefinition } from '../../../src/definition/read.ts';
import { FIELDS, said, withWhen } from './support.ts';
import { parseExpression } from '../../support/expression.ts';

const [a, b, c] = ['a', 'b', 'c'].map((key) => ['get', key]);

test.each<[string, unknown]>([
  ["a == 'x' and b >= 18", ['and', ['eq', a, 'x'], ['ge', b, 18]]],
  ['a or b and c', ['or', a, ['and', b, c]]],
  ['a and (b and c) and a', ['and', a, b, c, a]],
  ['not a in b and c', ['and', ['not', ['among', a, b]], c]],
  ['not a == b or not not c', ['or', ['not', ['eq', a, b]], ['not', ['not', c]]]],
  ['not (a or b)', ['not', ['or', a, b]]],
  ['not(a) and b', ['and', ['not', a], b]],
  ['a not\n in [1, "x",]', ['not', ['among', a, ['list', 1, 'x']]]],
  ['-a * -2.5 - -0', ['subtract', ['multiply', ['subtract', 0, a], -2.5], 0]],
  ['a + b * c / .5', ['add', a, ['divide', ['multiply', b, c], 0.5]]],
  ['(a < b) == true', ['eq', ['lt', a, b], true]],
  ["a[0].b['row value'].in", ['get', 'a', 0, 'b', 'row value', 'in']],
  ['a.1', ['get', 'a', '1']],
  ['if(a, 1, 2)', ['choose', a, 1, 2]],
  ['age(age) > count', ['gt', ['age', ['get', 'age']], ['get', 'count']]],
  ['a\u00a0== "it\'s = {x} && ("', ['eq', a, "it's = {x} && ("]],
  ['e\u0301 in 年齢', ['among', ['get', 'é'], ['get', '年齢']]],
  ...['this', 'null', 'constructor', 'notes', 'index', 'order', 'android', 'NOT'].map(
    (key): [string, unknown] => [
      `${key} or ${key}`.replace('NOT or NOT', '(NOT) or NOT'),
      ['or', ['get', key], ['get', key]],
    ],
  ),
])('reads %j', (source, tree) => {
  expect(parseExpression(source)).toEqual({ source, tree });
});

test.each([
  ['a = 1', 2, 'write `==`'],
  ['a === 1', 2, 'write `==`'],
  ['a && b', 2, 'write `and`'],
  ['a || b', 2, 'write `or`'],
  ['!a', 0, 'write `not`'],
  ['a <> 1', 2, 'write `!=`'],
  ['a == ‘x’', 5, "`'staff'`"],
  ['{a} == 1', 0, 'write `a`'],
  ['1 < ${a}', 4, 'write `a`'],
  ['a AND b', 2, 'write `and`'],
  ['not a OR b', 6, 'write `or`'],
  ['NOT a', 0, 'write `not`'],
  ['a < b < c', 0, '`a < b and b < c`'],
  ['(a or b', 0, 'closing `)`'],
  ['a or b)', 6, 'remove it'],
  ['a in [1)', 7, 'write `]`'],
  ["a == 'x", 5, "closing `'`"],
  ['a > 1 and < 5', 10, 'in full'],
  ['a and', 5, 'in full'],
  ['a in (1, 2)', 7, "`['a', 'b']`"],
  ['a in [1 2]', 8, 'comma'],
  ['a < 2027-03-01', 4, "`'2027-03-01'`"],
  ['a < 9:30', 4, "`'9:30'`"],
  ['a ? 1 : 2', 2, '`if('],
  ["a contains 'x'", 2, "`'vegan' in diet`"],
  ['anwsered(a)', 0, '`answered`'],
  ['constructor(a)', 0, '`answered`'],
  ['1 + round(a, 1, 2)', 4, '`round(price, 2)`'],
  ['a[b]', 2, '`ranks[0]`'],
  ['1e999', 0, 'smaller'],
])('refuses %j', (source, at, fix) => {
  expect(parseExpression(source)).toMatchObject({ at, fix: expect.stringContaining(fix) });
});

test('refuses what is too long or deep, but not a long chain', () => {
  const deep = ['('.repeat(1999), '-'.repeat(3999), 'not '.repeat(999), 'a+'.repeat(1999)];
  for (const start of deep)
    expect(parseExpression(`${start}a`)).toHaveProperty('message', expect.stringContaining('deeper'));
  expect(parseExpression('('.repeat(1e6))).toHaveProperty('message', expect.stringContaining('characters'));
  expect(parseExpression(`${'a or '.repeat(700)}a`)).toHaveProperty('tree.length', 702);
});

test('neither changes nor obeys the settings of another user of jsep', () => {
  jsep.addLiteral('a', 1);
  expect(parseExpression('a and b')).toHaveProperty('tree', ['and', a, b]);
  parseExpression('a and');
  expect(jsep('a && null')).toMatchObject({ operator: '&&', left: { value: 1 }, right: { value: null } });
  jsep.removeLiteral('a');
});

test.each([
  "role == 'staff' and nope and member",
  "role == 'staff'\n      and nope # why",
  "'role == ''staff'' and nope and role == ''staff'''",
  '"\\u0072ole == \\"staff\\"\\n and nope \\\n      and\\trole == \\"st\\x61ff\\"  "',
  ">- # nope\n      role == 'staff'\n\n        and nope\n      and member\n\n    # nope",
  '|+\n      name == "😀" and\n      nope\n\n',
])('points into the scalar %j', (scalar) => {
  const source = `${FIELDS}  - key: z\n    type: text\n    when: ${scalar}\n    label: L\n`;
  expect(said(source)).toEqual([expect.stringMatching(/^@nope: unknown key/)]);
});

test('no run of tokens crashes the reader', async () => {
  const words =
    `role size diet age score born rating guests ranks years last not in and or if sum count answered
    round today true 1 01 2.5 'staff' 'food' '' "x ( ) ( ) [ ] , . - + * == != < >= \\ { } ? : é 😀 \u200b`.split(
      /\s+/,
    );
  const soup = fc.array(fc.constantFrom(...words, ' ', ' '), { maxLength: 12 }).map((run) => run.join(''));
  await fc.assert(
    fc.property(fc.oneof(soup, fc.string({ unit: 'binary' })), (source) => {
      const result = parseExpression(source);
      if ('tree' in result) expect(JSON.parse(JSON.stringify(result))).toEqual(result);
      else expect(result.fix && result.at >= 0 && result.at <= source.length).toBe(true);
    }),
    { seed: 3, numRuns: 5000 },
  );

  const leaves =
    `role size diet age score name member born start slot ref rating rating.food ranks ranks[0] guests
    guests.years guests[0] intro nope 1 01 'staff' 'yes' '' '2027-01-01' true today()`.split(/\s+/);
  const { expression } = fc.letrec<{ expression: string }>((tie) => {
    const part = tie('expression');
    return {
      expression: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(...leaves),
        fc.tuple(part, fc.constantFrom('==', '<', 'in', '+', 'and'), part).map((run) => `(${run.join(' ')})`),
        fc
          .tuple(
            fc.constantFrom('sum(', 'if(member, ', 'count(', 'age(', 'not (', '['),
            fc.array(part, { minLength: 1, maxLength: 2 }),
          )
          .map(([open, args]) => `${open}${args.join(', ')}${open === '[' ? ']' : ')'}`),
      ),
    };
  });
  await fc.assert(
    fc.property(expression, (source) => {
      const { definition, diagnostics } = readDefinition(withWhen(source), 'test.yaml');
      expect(diagnostics.filter(({ severity }) => severity === 'error')).toHaveLength(definition ? 0 : 1);
      expect(JSON.stringify(diagnostics)).not.toContain('undefined');
    }),
    { seed: 3, numRuns: 200 },
  );
});
