/** Rules that look at later rows, or at the other entries of a repeat. */
import { expect, test } from 'vitest';
import type { Input } from '../../src/engine/input.ts';
import { convert, list, row, table } from './workbooks.ts';

type Row = Record<string, string>;

const choices = table(...list('pets', 'cat', 'dog', 'fish'));
const calculate = (name: string, calculation: string): Row => ({ type: 'calculate', name, calculation });
const section = (kind: string, name: string, more: Row, ...rows: Row[]): Row[] => [
  row(`begin ${kind}`, name, more),
  ...rows,
  { type: `end ${kind}` },
];

async function imported(...rows: Row[]) {
  const result = await convert({ survey: table(...rows), choices });
  const behaviour = result.losses.filter((loss) => !/no question uses/.test(loss));
  return {
    ...result,
    losses: behaviour,
    keys: result.form.fields.map(({ key }: Row) => key),
    slot: (path: string, input: Input = {}) => result.verdict(input).slots.get(path)!,
  };
}

test('a group follows the later question that its condition needs, and so does what needs the group', async () => {
  const { keys, slot, losses } = await imported(
    ...section('group', 'signs', { relevant: '${isIll} = 1' }, row('integer', 'pulse')),
    row('text', 'why', { relevant: '${pulse} > 100' }),
    row('text', 'free'),
    ...section('group', 'triage', {}, row('integer', 'fever')),
    row('text', 'last'),
    calculate('isIll', 'number(${fever} > 38)'),
  );
  expect(keys).toEqual(['free', 'triage', 'isIll', 'signs', 'why', 'last']);
  expect(slot('why', { fever: 39, pulse: 120 }).shown).toBe(true);
  expect(slot('why', { fever: 37, pulse: 120 }).shown).toBe(false);
  expect(losses).toEqual(
    [2, 5].map((at) => expect.stringContaining(`row ${at}: a question or group has moved`)),
  );
});

test('groups that need each other keep their order', async () => {
  const { keys, losses } = await imported(
    ...section('group', 'first', { relevant: '${b} > 1' }, row('integer', 'a')),
    ...section('group', 'second', {}, row('integer', 'b'), row('text', 'c', { relevant: '${a} > 1' })),
  );
  expect(keys).toEqual(['first', 'second']);
  expect(losses).toEqual([expect.stringContaining('row 2: a condition was left out')]);
});

test('a `required` that names a later question is a check', async () => {
  const { errors } = await imported(
    row('text', 'phone', { required: "${mail} = ''", required_message: 'Give one of them' }),
    row('text', 'mail'),
  );
  expect([{}, { phone: '1' }, { mail: 'a' }].map(errors)).toEqual([['Give one of them'], [], []]);
});

test.each(['once(${n} + 1)', 'coalesce(., ${n})'])(
  'a question with %s is still asked',
  async (calculation) => {
    const { slot, errors, losses } = await imported(
      row('integer', 'n'),
      row('integer', 'm', { calculation, constraint: '. < 9', constraint_message: 'Too many' }),
    );
    expect(slot('m', { n: 1, m: 7 }).value).toBe(7);
    expect(errors({ m: 9 })).toEqual(['Too many']);
    expect(losses).toEqual([expect.stringContaining('so the question starts empty')]);
  },
);

test('a default that nobody can change is worked out', async () => {
  const { slot } = await imported(
    row('integer', 'n'),
    row('integer', 'm', { default: '${n} * 2', read_only: 'yes' }),
  );
  expect(slot('m', { n: 4, m: 1 }).value).toBe(8);
});

test('a filter that withholds the choices of other entries keeps its other tests, and gains a check', async () => {
  const filter = "name != 'fish' and (name = ${pet} or not(selected(${taken}, name)))";
  const { errors, form } = await imported(
    ...section(
      'repeat',
      'homes',
      {},
      row('select_one pets', 'pet', { choice_filter: filter }),
      row('text', 't'),
    ),
    calculate('taken', "join(' ', ${pet})"),
  );
  expect(form.fields[0].fields[0].options).toEqual(['cat', 'dog']);
  expect(errors({ homes: [{ pet: 'cat' }, { t: 'a' }, { t: 'b' }, { pet: 'dog' }] })).toEqual([]);
  expect(errors({ homes: [{ pet: 'cat' }, { pet: 'cat' }] })).toEqual([
    'Give each entry a different answer to “PET”',
  ]);
});

test('the count of a repeat, inside it, is that of the entries so far', async () => {
  const latest = 'indexed-repeat(${n}, ${calls}, count(${calls}))';
  const { slot, losses } = await imported(
    ...section('repeat', 'calls', {}, row('integer', 'n'), calculate('latest', latest)),
  );
  expect(slot('calls[1].latest', { calls: [{ n: 5 }, { n: 7 }] }).value).toBe(7);
  expect(losses).toEqual([expect.stringContaining('only the entries up to this one')]);
});

const PEOPLE = section('repeat', 'people', {}, row('text', 'called'), row('integer', 'years'));
const people = [
  { called: 'Ann', years: 9 },
  { called: 'Bo', years: 40 },
];

test('a choice from a repeat offers the entries that pass its filter, and holds the answer of one', async () => {
  const { slot, errors } = await imported(
    ...PEOPLE,
    row('select_one ${called}', 'head', { choice_filter: '${years} > 17', required: 'yes' }),
    row('text', 'next', { relevant: "${head} = 'Bo'" }),
  );
  const { field, hiddenOptions } = slot('head_entry', { people });
  expect(field.options!.filter(({ value }) => !hiddenOptions!.includes(value))).toHaveLength(1);
  expect(slot('head', { people, head_entry: '2' }).value).toBe('Bo');
  expect(slot('next', { people, head_entry: '2' }).shown).toBe(true);
  expect(errors({ people, head_entry: '2' })).toEqual([]);
  expect(errors({ people, head_entry: '1' })).toHaveLength(1);
});

test('a choice from a repeat keeps its constraint', async () => {
  const { errors } = await imported(
    ...PEOPLE,
    row('select_one ${called}', 'head', { constraint: ". != 'Ann'", constraint_message: 'Not Ann' }),
  );
  expect(['1', '2'].map((entry) => errors({ people, head_entry: entry }))).toEqual([['Not Ann'], []]);
});

test('a choice from a question that is in no repeat is typed in', async () => {
  const { form, losses } = await imported(row('text', 'called'), row('select_one ${called}', 'head'));
  expect(form.fields[1]).toMatchObject({ key: 'head', type: 'text' });
  expect(losses).toEqual([expect.stringContaining('is typed in as text')]);
});

test('an operator needs no space after it, though a name may start as one does', async () => {
  const { errors } = await imported(
    row('integer', 'or2'),
    row('integer', 'n', { constraint: '.>0 and.<=../or2 div2', constraint_message: 'No' }),
  );
  expect([4, 5].map((n) => errors({ or2: 8, n }))).toEqual([[], ['No']]);
});

test("Survey123's `pulldata` reads a location, and asks for no file", async () => {
  const { slot, losses } = await imported(
    row('geopoint', 'spot'),
    calculate('east', 'pulldata("@geopoint", ${spot}, "x")'),
    calculate('other', 'pulldata("@javascript", "my.js", "run")'),
  );
  expect(slot('east', { spot: '50 12.5' }).value).toBe(12.5);
  expect(losses.at(-1)).toContain('`pulldata` from `@javascript` has no equivalent');
});
