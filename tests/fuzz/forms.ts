/** Sound definitions with every type of field under awkward names, and answers to them. */
import { readDefinition } from '../../src/definition/read.ts';
import { fieldsOf, flatten, type Definition, type Field, type FieldType } from '../../src/engine/form.ts';
import type { Input } from '../../src/engine/input.ts';
import type { Dice } from '../parity/generate.ts';
import { AWKWARD_KEYS } from './words.ts';

export type Draft = Record<string, any>;

const OPTIONS = ['a', 'constructor', '__proto__', '0', 'two words'];
const ROWS = ['x', 'toString', 'length', 'a.b'];
const some = <Item>(dice: Dice, items: Item[]) => items.filter((_, at) => at === 0 || dice.percent(60));

interface Kind {
  keys?: (dice: Dice) => Draft;
  /** What a later rule may say about it. `$` is its key. */
  test?: string;
  answer?: (dice: Dice, field: Field<unknown>) => unknown;
}

const valuesOf = (options: Field<unknown>['options']) => options!.map(({ value }) => value);
const typed = (text: string, keys?: Kind['keys']): Kind => ({
  keys,
  test: 'answered($)',
  answer: () => text,
});
const counted = (keys?: Kind['keys']): Kind => ({ keys, test: '$ > 1', answer: (dice) => 1 + dice.below(3) });
const choices = (dice: Dice) => ({ options: some(dice, OPTIONS), other: dice.percent(30) });

export const KINDS: Record<FieldType, Kind> = {
  text: typed('Zoë & "بيت"', (dice) => dice.pick([{}, { maxLength: 40 }, { pattern: '[^#]+' }])),
  textarea: typed('One\nTwo'),
  email: typed('ann@example.com'),
  url: typed('https://example.com/a'),
  tel: typed('+44 20 7946 0000'),
  hidden: typed('link'),
  date: typed('2027-03-01', () => ({ min: '2020-01-01' })),
  time: typed('09:05'),
  datetime: typed('2027-03-01T09:05'),
  number: counted((dice) => ({
    min: 0,
    max: 9,
    step: 0.5,
    format: dice.pick([undefined, { currency: 'EUR' }]),
  })),
  scale: counted((dice) => ({ max: 4, minLabel: 'Low', display: dice.pick([undefined, 'stars', 'slider']) })),
  satisfaction: counted(),
  nps: counted(),
  boolean: { test: '$', answer: (dice) => dice.percent(70) },
  consent: { test: '$', answer: () => true },
  select: { keys: choices, test: "$ == 'a'", answer: (dice, { options }) => dice.pick(valuesOf(options)) },
  multiselect: {
    keys: choices,
    test: "'a' in $",
    answer: (dice, { options }) => some(dice, valuesOf(options)),
  },
  ranking: {
    keys: () => ({ options: OPTIONS }),
    test: "$[0] != 'a'",
    answer: (_, { options }) => valuesOf(options).reverse(),
  },
  matrix: {
    keys: (dice) => ({ rows: some(dice, ROWS), columns: OPTIONS, display: dice.pick([undefined, 'grid']) }),
    test: "$.x == 'a'",
    answer: (dice, { rows }) => Object.fromEntries(valuesOf(rows).map((row) => [row, dice.pick(OPTIONS)])),
  },
  file: { keys: (dice) => ({ maxSize: '1 kB', multiple: dice.percent(50) }), test: 'answered($)' },
  calculated: {
    keys: (dice) => ({
      value: dice.pick(['1 + 1', 'pow(2, 0.5) * 2', "if(matches(upper('ann'), 'A.+'), 2, 1)"]),
    }),
    test: '$ > 1',
  },
  note: { keys: () => ({ text: 'Read **this**.' }) },
  group: {},
  repeat: {
    keys: (dice) => ({ min: dice.below(2), max: 3 }),
    test: 'count($) > 0',
    answer: (dice, { fields }) => dice.times(1, 2, () => answersTo(dice, flatten(fields!))),
  },
};

const TYPES = [...Object.keys(KINDS), 'file', 'matrix', 'repeat', 'repeat'] as FieldType[];

/** A definition as an author would write it. */
export function draftForm(dice: Dice): Draft {
  const free = [...AWKWARD_KEYS];
  let made = 0;
  const isTranslated = dice.percent(25);
  const words = (text: string) => (isTranslated ? { en: text, de: `${text} (de)` } : text);
  const maybe = (tests: string[]) => (tests[0] && dice.percent(25) ? dice.pick(tests) : undefined);

  function field(tests: string[], depth: number): Draft {
    const type = dice.pick(TYPES.filter((name) => depth < 2 || !/group|repeat/.test(name)));
    const key = (dice.percent(60) && free.splice(dice.below(free.length || 1), 1)[0]) || `q${made++}`;
    const { keys, test } = KINDS[type];
    const draft: Draft = { key, type, label: words(key), when: maybe(tests), ...keys?.(dice) };
    if (!/group|calculated|repeat|note|hidden|file/.test(type))
      draft.required = maybe(tests) ?? dice.percent(20);
    const inner = type === 'repeat' ? [...tests] : tests;
    if (/group|repeat/.test(type)) draft.fields = dice.times(1, 3, () => field(inner, depth + 1));
    if (test) tests.push(test.replace('$', key));
    return draft;
  }

  const tests: string[] = [];
  const pages: Draft[] = dice.times(1, 3, () => ({ fields: dice.times(1, 4, () => field(tests, 0)) }));
  pages[0]!.fields.unshift({ key: 'who', type: 'text', label: words('Name'), default: 'Ann' });
  return {
    name: words('Generated'),
    locales: isTranslated ? ['en', 'de'] : undefined,
    ...(pages[1] ? { pages, review: dice.percent(30) } : pages[0]),
    ...dice.pick([{}, { opens: '2020-01-01 09:00', timezone: 'Asia/Tokyo' }, { limit: 1_000_000 }]),
    checks: [{ assert: "who != 'nobody'", message: words('Not {{ who }}') }],
    messages: { submit: words('Send') },
    thanks: [{ when: "who == 'Bo'", redirect: '/bye?to={{ who }}' }, { text: words('Thanks, {{ who }}') }],
    tests: [{ name: 'A name is asked', answers: { who: 'Ann' }, shown: ['who'] }],
  };
}

/** A draft that the reader accepts. Chance can give conditions that contradict each other. */
export function soundForm(dice: Dice): { draft: Draft; definition: Definition } {
  const handle = dice.pick(['generated', 'constructor', '__proto__']);
  for (let tries = 0; tries < 50; tries++) {
    const draft = draftForm(dice);
    const { definition } = readDefinition(JSON.stringify(draft), `${handle}.json`);
    if (definition) return { draft, definition };
  }
  throw new Error('The reader refused every generated definition.');
}

function answersTo(dice: Dice, fields: Field<unknown>[]): Input {
  const answered = fields.filter((field) => field.required || dice.percent(80));
  const entries = answered.map((field) => [field.key, KINDS[field.type].answer?.(dice, field)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Answers that suit each field of a sound form, hidden ones too. */
export const answersFor = (dice: Dice, form: Definition) => answersTo(dice, fieldsOf(form));

/** The name of every control that the fields can have, in the first two instances of each repeat. */
export function pathsOf(fields: Field<unknown>[], prefix = ''): { path: string; field: Field<unknown> }[] {
  return flatten(fields).flatMap((field) => {
    const path = prefix + field.key;
    const rows = field.rows?.map(({ value }) => ({ path: `${path}.${value}`, field })) ?? [];
    const instances = field.type === 'repeat' ? [0, 1] : [];
    return [
      { path, field },
      ...rows,
      ...instances.flatMap((at) => pathsOf(field.fields!, `${path}[${at}].`)),
    ];
  });
}

export const pathsIn = ({ pages }: Definition) => pathsOf(pages.flatMap(({ fields }) => fields));
