import { describe, expect, it } from 'vitest';
import { describeFormat } from '../../src/definition/format.ts';
import { applyEdits, readDocument, type Edit } from '../../src/editing/document/index.ts';
import {
  bindingAt,
  itemIn,
  keptAs,
  keyIn,
  optionBinding,
  type Binding,
} from '../../src/studio/builder/settings/binding.ts';
import { asChoices, questionsIn, withEntries } from '../../src/studio/builder/settings/questions.ts';
import {
  DURATION,
  fileTypesIn,
  momentIn,
  numberOrText,
  SIZE,
  spellMoment,
  timeIn,
} from '../../src/studio/builder/settings/spellings.ts';
import { packFormat, unpackFormat } from '../../src/studio/builder/packed-format.ts';

const format = describeFormat();
const read = (text: string) => readDocument({ file: 'a.yaml', text }).value!;

function after(text: string, edits: (form: Binding) => Edit[]) {
  return read(applyEdits({ file: 'a.yaml', text }, edits(bindingAt([], read(text)))));
}

describe('a binding', () => {
  const submit = (form: Binding) => keyIn(keyIn(form, 'messages'), 'submit');
  const origin = (form: Binding, index: number) => itemIn(keyIn(form, 'origins'), index);

  it('makes a map with its first key, and removes it with its last', () => {
    expect(after('name: A', (form) => submit(form).to('Go'))).toEqual({
      name: 'A',
      messages: { submit: 'Go' },
    });
    expect(after('name: A\nmessages: { submit: Go }', (form) => submit(form).to(undefined))).toEqual({
      name: 'A',
    });
    expect(after('messages: { submit: Go, next: On }', (form) => submit(form).to(undefined))).toEqual({
      messages: { next: 'On' },
    });
  });

  it('does the same for a list, of which a lone value is the first item', () => {
    expect(after('name: A', (form) => origin(form, 0).to('a')).origins).toEqual(['a']);
    expect(after('origins: a', (form) => origin(form, 1).to('b')).origins).toEqual(['a', 'b']);
    expect(after('name: A\norigins: [a]', (form) => origin(form, 0).to(undefined))).toEqual({ name: 'A' });
  });

  it('keeps a key that is required', () => {
    const age = (form: Binding) => keyIn(keptAs(keyIn(form, 'answers'), {}), 'age');
    expect(after('answers: { age: 3 }', (form) => age(form).to(undefined))).toEqual({ answers: {} });
  });

  it('spells out an option that gains a key', () => {
    const pinned = keyIn(optionBinding(['options', 1], '01'), 'pinned');
    expect(after('options: [Tea, 01]', () => pinned.to(true)).options).toEqual([
      'Tea',
      { value: '01', pinned: 'true' },
    ]);
  });
});

describe('what an author spelled another way', () => {
  it.each([
    ['10 MB', '10', 'MB'],
    ['10mb', '10', 'MB'],
    ['500k', '500', 'kB'],
    ['1 MiB', '1.048576', 'MB'],
    ['2500000', '2.5', 'MB'],
    ['2. MB', '2.', 'MB'],
    ['huge', 'huge', undefined],
  ])('shows the size %s', (written, amount, unit) => {
    expect(SIZE.read(written)).toEqual({ amount, unit });
  });

  it('shows lengths of time', () => {
    expect(['30m', '2 Hours', '1 week', '0'].map(DURATION.read)).toEqual([
      { amount: '30', unit: 'm' },
      { amount: '2', unit: 'h' },
      { amount: '1', unit: 'w' },
      { amount: '0' },
    ]);
  });

  it('shows dates and times, and keeps an offset when one part changes', () => {
    expect(momentIn('2027/3/1 9:05')).toEqual({ date: '2027-03-01', time: '09:05' });
    expect(momentIn('2027-02-30')).toBeUndefined();
    expect(['9:05', '9.05 pm', '25:00', ''].map(timeIn)).toEqual(['09:05', '21:05', undefined, undefined]);
    expect(spellMoment({ ...momentIn('2027-03-01T17:00+01:00')!, date: '2027-04-01' })).toBe(
      '2027-04-01T17:00+01:00',
    );
  });

  it('shows types of file', () => {
    expect(fileTypesIn(['pdf, *.PNG', '.pdf', 'image/*'])).toEqual(['.pdf', '.png', 'image/*']);
  });

  it('writes a number as one, and keeps anything else as it was typed', () => {
    expect(['5', '-2.5', '１２', '1.', '2,5', ' '].map(numberOrText)).toEqual([
      5,
      -2.5,
      12,
      '1.',
      '2,5',
      undefined,
    ]);
  });
});

it('lists the questions that a test can name', () => {
  const form = read(`fields:
  - { type: group, fields: [{ key: dish, type: select, label: Dish, options: [A], other: yes }] }
  - { key: again, type: text, label: Dish }
  - { key: guests, type: repeat, label: Guests, fields: [{ key: age, type: number, label: Age }] }`);
  const all = withEntries(questionsIn(form, format, ['en']), { guests: [{}, {}] }, format, ['en']);
  expect(asChoices(all).map(({ value, label }) => `${value} = ${label}`)).toEqual([
    'dish = Dish (dish)',
    'dish_other = Dish (Other)',
    'again = Dish (again)',
    'guests = Guests',
    'guests[0].age = Guests 1: Age',
    'guests[1].age = Guests 2: Age',
  ]);
});

it('sends the format in a shorter form, and gets all of it back', () => {
  const sent = JSON.stringify(packFormat(format));
  expect(unpackFormat(JSON.parse(sent))).toEqual(format);
  const { types, settings } = packFormat(format);
  expect(JSON.stringify([types, settings]).length).toBeLessThan(JSON.stringify(format.types).length * 0.5);
});
