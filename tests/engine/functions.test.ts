import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { machineOf } from '../../src/definition/expression/machine.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { judge } from '../../src/engine/judge.ts';
import { rejudgerOf } from '../../src/engine/rejudge.ts';
import { acceptsText } from '../../src/engine/text-machine.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { StepMeter } from '../../src/intake/meter.ts';
import { compileWhere } from '../../src/results/where/compile.ts';
import { FUNCTIONS } from '../../src/syntax/expression/functions.ts';
import { ANSWERS, CASES, FIELDS } from './function-cases.ts';
import { form, localisedForm } from './helper.ts';

const withValue = (value: string) =>
  `[${FIELDS}, { key: out, type: calculated, value: ${JSON.stringify(value)} }]`;
const compute = (value: string, input = {}) => form(withValue(value)).onServer(input).answers.out;
const read = (yaml: string) => readDefinition(`name: T\nfields: ${yaml}`, 't.yaml');
const complaint = (yaml: string) =>
  read(yaml)
    .diagnostics.map(({ message, fix }) => `${message}; ${fix}`)
    .join();

test.each(CASES.map(([source, value, blank]) => [source, value, blank] as const))(
  '%s is %j, and %j with no answers',
  (source, value, blank) => {
    expect([compute(source, ANSWERS), compute(source)]).toEqual([value, blank]);
  },
);

test('`label` fills in an answer that the option quotes, and follows an edit of it', () => {
  const localised = localisedForm(`[{ key: who, type: text, label: Who },
    { key: next, type: select, label: Next, options: [{ value: ask, label: 'Ask {{ who }}' }, wait] },
    { key: out, type: calculated, value: label(next) }]`);
  const verdict = judge(SERVER_ENGINE, localised, { who: 'Ann', next: 'ask' });
  expect(verdict.answers.out).toBe('Ask Ann');
  rejudgerOf(localised)(verdict, 'who', '{{ next }}');
  expect(verdict.answers.out).toBe('Ask {{ next }}');
});

test.each([
  ['to - from', 'use `days(from, to)`'],
  ['t + t', '`concat(…)`'],
  ['n % 2', '`mod(a, b)`'],
  ['avg(n)', '`mean`'],
  ['mean(sizes)', 'a number is needed'],
  ['abs(t)', 'a number is needed'],
  ['days(from, n)', '`days` needs a date'],
  ["addDays('2027-02-30', 1)", 'is not a date'],
  ['date(1, 2)', 'one value, or three'],
  ['length(sizes)', '`count(sizes)`'],
  ["contains(sizes, 's')", "'value' in sizes"],
  ['concat(yes_no)', 'needs text'],
  ["join(t, '')", 'needs a list'],
  ['length(t) == from', 'is a number, but'],
  ['label(t)', 'needs a choice'],
  ['label(rate)', 'name one of its rows'],
  ['index()', 'outside any repeat'],
  ['matches(t, t)', 'text in quotes'],
  ["matches(t, '(a')", 'not a regular expression'],
  ["matches(t, '(a)\\1')", 'backreference'],
  ["matches(t, '.{1,900}')", 'repeats too much'],
])('the build refuses %s', (source, words) => {
  expect(read(withValue(source)).definition).toBeUndefined();
  expect(complaint(withValue(source))).toContain(words);
});

test('the build warns of a text in the wrong letter case', () => {
  expect(complaint(withValue("lower(t) == 'VIP'"))).toContain("write `'vip'`");
  expect(complaint(withValue("upper(t) == 'VIP'"))).toBe('');
});

test('a field may have the name of any function', () => {
  for (const name of Object.keys(FUNCTIONS)) {
    const fields = `[{ key: ${name}, type: number, label: N }, { key: out, type: calculated, value: "max(${name}, 1)" }]`;
    expect(form(fields).onServer({ [name]: 2 }).answers.out).toBe(2);
  }
});

test('a label is in the language of the visitor, so places are not counted by one', () => {
  const size =
    '{ key: size, type: select, label: S, options: [m, { value: l, label: { en: Large, de: Groß } }] }';
  const fields = `[${size}, { key: out, type: calculated, value: label(size) }]\nlocales: [en, de]`;
  expect(form(fields, 'de').onServer({ size: 'l' }).answers.out).toBe('Groß');
  expect(complaint(`${fields}\nquotas: [{ key: q, when: label(size) == 'Large', limit: 1 }]`)).toContain(
    'differs by language',
  );
});

test('a filter has the functions too', () => {
  const definition = read(`[${FIELDS}]`).definition!;
  const { test: passes } = compileWhere(
    [definition],
    "label(size) == 'Large' and days(from, to) > 30 and matches(t, '^A')",
  );
  const row = { version: definition.version, outcome: 'complete' as const };
  expect([ANSWERS, { ...ANSWERS, size: 's' }, {}].map((answers) => passes({ ...row, answers }))).toEqual([
    true,
    false,
    false,
  ]);
});

test('an instance has the same index in the page, and on the server that gets the page’s answers', () => {
  const { onIsland, onServer } = form(`[{ key: rooms, type: repeat, label: R, fields: [
    { key: who, type: text, label: Who }, { key: place, type: calculated, value: index() },
    { key: pays, type: boolean, label: Pays, required: true, when: index() == 0 and answered(who) }] }]`);
  const { answers, faults } = onIsland({ rooms: [{}, { who: 'Sample' }, {}] });
  expect({ answers, faults }).toEqual({
    answers: { rooms: [{ place: 0 }, { who: 'Sample', place: 1 }] },
    faults: [],
  });
  expect(onServer(answers)).toEqual({ answers, faults });
});

test('texts that double with each calculation stop at the limit', () => {
  const chain = Array.from(
    { length: 60 },
    (_, at) => `{ key: t${at + 1}, type: calculated, value: "concat(t${at}, t${at})" }`,
  );
  const { answers } = form(`[{ key: t0, type: text, label: T }, ${chain.join()}]`).onIsland({ t0: 'x' });
  expect([(answers.t16 as string).length, answers.t17]).toEqual([65_536, undefined]);
});

const { pattern } = fc.letrec<{ pattern: string; item: string }>((tie) => ({
  item: fc
    .tuple(
      fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom('a', 'b', '.', '[^a]', '\\d', '😀', '\\s'),
        tie('pattern').map((inner) => `(${inner})`),
      ),
      fc.constantFrom('', '', '*', '+', '?', '{2}', '{1,3}', '*?', '\\b'),
    )
    .map((parts) => parts.join('')),
  pattern: fc
    .array(fc.array(tie('item'), { maxLength: 2 }), { minLength: 1, maxLength: 2 })
    .map((alternatives) => alternatives.map((items) => items.join('')).join('|')),
}));

test('`matches` agrees with JavaScript’s own patterns', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '😀'), maxLength: 5 }), {
    minLength: 8,
  });
  let accepted = 0;
  const property = fc.property(pattern, texts, (source, samples) => {
    for (const [ours, theirs] of [[source, `^(?:${source})$`], [`(${source})$`], [`^(${source})`]]) {
      const machine = machineOf(ours!);
      const results = samples.map((text) => acceptsText(machine, text));
      expect(results).toEqual(samples.map((text) => new RegExp(theirs ?? ours!, 'u').test(text)));
      if (theirs) accepted += results.filter(Boolean).length;
    }
  });
  fc.assert(property, { seed: 16, numRuns: 300 });
  expect(accepted).toBeGreaterThan(300);
});

test.each(['(a+)+b', '(a|aa)*b', '(.*a){12}b'])(
  'the work of `matches` with %s is linear in the text',
  (source) => {
    const localised = localisedForm(withValue(`matches(t, '${source}')`));
    const [short, long] = [1000, 10_000].map((length) => {
      const meter = new StepMeter();
      expect(judge({ ...SERVER_ENGINE, meter }, localised, { t: 'a'.repeat(length) }).answers.out).toBe(
        false,
      );
      return meter.spent;
    });
    expect(long! / short!).toBeCloseTo(10, 0);
  },
);

test.each([
  ['count(distinct(guests))', 'a list of single values'],
  ['at(n, 0)', '`at` needs a list'],
  ['at(sizes, t)', 'a number is needed'],
  ["lookup(size, ['s', 'm'], [1, 2])", '`m` is not a value of `size`'],
  ["lookup(size, ['s', 'l'], [1])", 'one result for each value'],
  ["lookup(size, ['s'], [n])", 'must be written out'],
  ["split(t, ' ')", 'a list'],
])('%s is refused at the build', (value, message) => {
  expect(complaint(withValue(value))).toContain(message);
});
