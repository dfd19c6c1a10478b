import { hash } from 'node:crypto';
import { readDefinition } from '../../src/definition/read.ts';
import { fieldsOf, flatten, type Definition, type Field } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';

export type Dice = ReturnType<typeof diceOf>;

export function diceOf(seed: string) {
  let throws = 0;
  const below = (count: number) => hash('sha1', `${seed} ${throws++}`, 'buffer').readUInt32BE() % count;
  return {
    below,
    percent: (chance: number) => below(100) < chance,
    pick: <T>(items: T[]) => items[below(items.length)]!,
    times: <T>(least: number, most: number, make: () => T) =>
      Array.from({ length: least + below(most - least + 1) }, make),
  };
}

const OPTIONS = ['a', 'b', 'c'];
const CHOICES = [
  'select',
  'select',
  'multiselect',
  'boolean',
  'consent',
  'scale',
  'matrix',
  'group',
  'repeat',
];
const OTHERS = ['text', 'number', 'number', 'date', 'time', 'ranking', 'calculated'];

/** What a later rule may say about a field. `$` is its key. */
const TESTS: Record<string, string[]> = {
  select: ["$ == 'a'", "$ != 'b'", "$ in ['a', 'c']", 'answered($)', "upper($) == 'A'", "matches($, '[ab]')"],
  multiselect: ["'a' in $", "'b' not in $", 'count($) > 1', 'answered($)', "at($, 0) == 'b'"],
  boolean: ['$', 'not $', '$ == false'],
  consent: ['$', 'not $'],
  scale: ['$ >= 2', '$ != 1', '$ * 2 < 6', 'mod($, 2) == 1', '$ - 1.9 == 0.1'],
  matrix: ["$.x == 'a'", "$.y != 'b'"],
  text: ['answered($)', 'not answered($)', "$ == 'tea'", 'length($) > 3'],
  number: ['$ > 3', 'not ($ > 6)', 'max(floor($), 2) > 2'],
  date: ["$ < '2027-06-01'", 'month(addDays($, 31)) == 4'],
  time: ["$ >= '12:00'"],
  ranking: ["$[0] != 'a'", "label($[0]) == 'c'"],
  calculated: ['$ > 1'],
  repeat: ['count($) > 0'],
};

function draft(dice: Dice, onlyChoices: boolean) {
  let keys = 0;
  function rule(tests: string[], depth = 0): string {
    if (depth > 1 || dice.percent(70)) return dice.pick(tests);
    const [left, right] = [rule(tests, depth + 1), rule(tests, depth + 1)];
    return dice.pick([`(${left} and ${right})`, `(${left} or ${right})`, `not (${left} and ${right})`]);
  }
  const maybe = (chance: number, tests: string[]) =>
    tests.length > 0 && dice.percent(chance) ? rule(tests) : undefined;
  const checks = (tests: string[]) => {
    const assert = maybe(30, tests);
    return assert && [{ assert, message: 'These do not fit' }];
  };

  /** Adds to `tests` what can be said about the new field. */
  function field(tests: string[], depth: number): object {
    const types = onlyChoices ? CHOICES : [...CHOICES, ...OTHERS];
    const type = dice.pick(types.filter((name) => depth < 2 || !/group|repeat/.test(name)));
    const key = `q${keys++}`;
    const made: Record<string, unknown> = { key, type, label: key, when: maybe(55, tests) };
    if (!/group|calculated|repeat/.test(type)) made.required = maybe(20, tests) ?? dice.percent(25);
    if (type.endsWith('select')) {
      const whenEach = dice.pick([0, 40, 100]);
      made.options = OPTIONS.map((value) => ({ value, when: maybe(whenEach, tests) }));
      Object.assign(made, { other: dice.percent(30), shuffle: dice.percent(30) });
      if (type === 'select') made.display = dice.pick(['radios', 'dropdown']);
      else if (!onlyChoices && dice.percent(30)) made.max = 2;
    }
    if (type === 'scale')
      Object.assign(made, { max: 3, display: dice.pick(['radios', 'dropdown', 'stars', 'slider']) });
    if (type === 'number') Object.assign(made, { min: 0, max: 9 });
    if (type === 'ranking') made.options = OPTIONS;
    if (type === 'matrix')
      Object.assign(made, { rows: ['x', 'y'], columns: OPTIONS, display: dice.pick([undefined, 'grid']) });
    if (type === 'calculated') made.value = `if(${maybe(100, tests) ?? 'true'}, 2, 1)`;
    if (type === 'group') made.fields = dice.times(1, 3, () => field(tests, depth + 1));
    if (type === 'repeat') {
      const inner = [...tests];
      const fields = dice.times(1, 3, () => field(inner, depth + 1));
      const min = onlyChoices ? 2 : dice.below(2);
      Object.assign(made, { fields, min, max: 2 });
      if (!onlyChoices) made.checks = checks(inner.slice(tests.length));
    }
    if (!onlyChoices || type !== 'repeat')
      tests.push(...(TESTS[type] ?? []).map((test) => test.replace('$', key)));
    return made;
  }

  const tests: string[] = [];
  const page = () => ({
    when: maybe(35, tests),
    fields: dice.times(onlyChoices ? 5 : 2, 5, () => field(tests, 0)),
  });
  if (onlyChoices) return { name: 'Choices', fields: page().fields };
  const pages = dice.times(1, 3, page);
  // A piped ending's address names the stored submission.
  const thanks = 'Thanks {{ done }}';
  pages[0]!.fields.push({ key: 'done', type: 'hidden', default: 'yes' });
  const layout = dice.percent(25) ? 'one-at-a-time' : undefined;
  return { name: 'Mixed', layout, pages, checks: checks(tests), review: dice.percent(30), thanks };
}

/** A definition that the build accepts. With `onlyChoices` it is one page that CSS can follow. */
export function generateForm(dice: Dice, handle: string, onlyChoices = false): Definition {
  for (let tries = 0; tries < 50; tries++) {
    const { definition } = readDefinition(JSON.stringify(draft(dice, onlyChoices)), `${handle}.json`);
    if (definition) return definition;
  }
  throw new Error('The build refused every generated definition.');
}

function answerTo(dice: Dice, field: Field<unknown>): unknown {
  const values = field.options?.map(({ value }) => value) ?? [];
  const rarely = (bad: unknown, good: unknown) => (dice.percent(4) ? bad : good);
  if (field.type === 'repeat')
    return dice.times(Number(field.min), 2, () => answersTo(dice, flatten(field.fields!)));
  if (dice.percent(field.required ? 4 : 25)) return undefined;
  return {
    select: () => dice.pick(values),
    multiselect: () => values.filter(() => dice.percent(45)),
    boolean: () => dice.percent(50),
    consent: () => true,
    scale: () => 1 + dice.below(3),
    matrix: () => rarely({ y: 'a' }, { x: dice.pick(OPTIONS), y: dice.pick(OPTIONS) }),
    text: () => dice.pick(['tea', ' Zoë & "بيت" ', '<b>']),
    number: () => rarely(dice.pick([12, 'many']), dice.below(19) / 2),
    date: () => rarely('2027-02-30', dice.pick(['2027-03-01', '2027-09-01'])),
    time: () => dice.pick(['09:05', '18:30']),
    ranking: () => rarely(['a', 'a', 'b'], [...dice.pick(['abc', 'cab', 'bca'])]),
  }[field.type as string]?.();
}

function answersTo(dice: Dice, fields: Field<unknown>[]): Input {
  const entries = fields.map((field) => [field.key, answerTo(dice, field)] as const);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Mostly valid answers, to hidden questions too. */
export const generateAnswers = (dice: Dice, form: Definition) => answersTo(dice, fieldsOf(form));
