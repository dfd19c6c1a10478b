import * as fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { applyEdits, readDocument, type Edit, type Path } from '../../src/editing/document/index.ts';
import { changeType } from '../../src/studio/builder/model/change-type.ts';
import { keyMakerFor } from '../../src/studio/builder/model/keys.ts';
import { newField } from '../../src/studio/builder/model/new-field.ts';
import {
  allFields,
  gapsFor,
  isBeside,
  nextGap,
  pathAfterMove,
} from '../../src/studio/builder/model/outline.ts';
import { joinWithPrevious, splitAt } from '../../src/studio/builder/model/pages.ts';
import { pastedList } from '../../src/studio/builder/model/pasted-list.ts';
import { problemInWords } from '../../src/studio/builder/model/problem-words.ts';
import { idOf } from '../../src/studio/builder/sharing.ts';
import { Store } from '../../src/studio/builder/store.ts';
import { valueAt } from '../../src/studio/builder/values.ts';

const file = 'form.yaml';
const format = describeFormat();
const typeNamed = (name: string) => format.types.find(({ type }) => type === name)!;
const valueOf = (text: string): any => readDocument({ file, text }).value;
const edited = (text: string, edits: Edit[]) => applyEdits({ file, text }, edits);
const faultsOf = (text: string) => readDefinition(text, file).diagnostics.map(({ message }) => message);
const question = (key: string) => `{ key: ${key}, type: text, label: ${key.toUpperCase()} }`;
const FLAT = `name: N\nfields:\n${['a', 'b', 'c'].map((key) => `  - ${question(key)}\n`).join('')}`;

describe('a pasted list', () => {
  test.each([
    ['\uFEFFTea\r\nCoffee\r\n\r\n  Water  \r\nTea\r\n', ['Tea', 'Coffee', 'Water']],
    ['• Tea\n- Coffee\n* Water\n\uF0B7\tMilk\n- [ ] Juice', ['Tea', 'Coffee', 'Water', 'Milk', 'Juice']],
    ['1. Tea\n2) Coffee\n3.\tWater', ['Tea', 'Coffee', 'Water']],
    ['a) Tea\nb) Coffee', ['Tea', 'Coffee']],
    ['1、茶\n2、水', ['茶', '水']],
    ['Tea\tCoffee\tWater\r\n', ['Tea', 'Coffee', 'Water']],
    ['"Two\nlines"\r\n"A ""big"" one"\r\n"Quoted"', ['Two lines', 'A "big" one', '"Quoted"']],
    ['1.5 litres\n2.5 litres', ['1.5 litres', '2.5 litres']],
    ['-5\n18-24\n1\n2', ['-5', '18-24', '1', '2']],
    ['J. Smith\nK. Jones', ['J. Smith', 'K. Jones']],
    ['Salt, pepper\nOil', ['Salt, pepper', 'Oil']],
  ])('%j', (text, items) => expect(pastedList(text)).toEqual(items));
});

describe('a key', () => {
  test.each([
    ['What is your e-mail?', 'your_e_mail'],
    ['3. ¿Cuántos años tienes?', 'cuantos_anos_tienes'],
    ['Ваш возраст', 'ваш_возраст'],
    ['お名前は？', 'お名前は'],
    ['आपका नाम', 'आपका_नाम'],
    ['2027 plans', 'q2027_plans'],
    ['Thanks, {{ name }}!', 'thanks'],
    ['🙂', 'question'],
    ['Not', 'not_'],
    ['Form ID', 'form_id_'],
    ['Role', 'role_2'],
    ['Role other', 'role_other_2'],
  ])('from %j is %s', (label, key) => expect(keyMakerFor(['role'])(label)).toBe(key));

  test('is valid and unique, whatever the labels', async () => {
    const label = fc.oneof(
      fc.string({ unit: 'grapheme', maxLength: 90 }),
      fc.string({ unit: 'binary' }),
      fc.constant('And'),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(label, { minLength: 1, maxLength: 6 }), async (labels) => {
        const fields = [...labels, ...labels]
          .map(keyMakerFor([]))
          .map((key) => ({ key, type: 'text', label: 'L' }));
        expect(readDefinition(JSON.stringify({ name: 'N', fields }), 'form.json').diagnostics).toEqual([]);
      }),
      { seed: 13, numRuns: 200 },
    );
  });
});

describe('types', () => {
  const formWith = (field: object) =>
    edited('name: N\nfields: []\n', [{ op: 'insert', path: ['fields', 0], value: field }]);
  function changed(text: string, to: string) {
    const field = valueOf(text).fields[0];
    const { edits, dropped } = changeType(
      field,
      ['fields', 0],
      [typeNamed(field.type), typeNamed(to)],
      () => 'made',
    );
    return { text: edited(text, edits), dropped };
  }

  test('a new question of each type is valid, and so is its change to any other', () => {
    for (const type of format.types) {
      const text = formWith(newField(format.types, type, keyMakerFor([])));
      expect(faultsOf(text), text).toEqual([]);
      for (const other of format.types.filter(({ members }) => !members === !type.members)) {
        const next = changed(text, other.type).text;
        expect(faultsOf(next), `${text}\n${next}`).toEqual([]);
      }
    }
  });

  test('a change keeps what means the same, and names what does not', () => {
    const options = ['Tea', { value: 'none', label: 'None', exclusive: true }];
    const text = formWith({ key: 'd', type: 'multiselect', label: 'D', required: true, max: 1, options });
    const matrix = changed(text, 'matrix');
    expect(parse(matrix.text).fields[0]).toMatchObject({
      required: true,
      rows: ['Tea', { value: 'none', label: 'None' }],
    });
    expect(faultsOf(matrix.text)).toEqual([]);
    const scale = changed(text, 'scale');
    expect(parse(scale.text).fields[0]).toEqual({ key: 'd', type: 'scale', label: 'D', required: true });
    expect(scale.dropped).toEqual(['Most choices', 'Options']);
  });
});

describe('moves', () => {
  const NESTED = `name: N
pages:
  - fields: [${question('a')}, { type: group, fields: [${question('b')}] }]
  - fields: [${question('c')}]
`;

  test('steps lead through a group and on to the next page, and back the same way', () => {
    let [text, path]: [string, Path] = [NESTED, ['pages', 0, 'fields', 0]];
    function walk(step: -1 | 1) {
      const seen = [];
      for (let gap; (gap = nextGap(valueOf(text), path, step));) {
        const to = pathAfterMove(path, gap);
        [text, path] = [edited(text, [{ op: 'move', from: path, to }]), to];
        seen.push(path.filter((each) => typeof each === 'number').join('.'));
      }
      return seen;
    }
    expect(walk(1)).toEqual(['0.0.0', '0.0.1', '0.1', '1.0', '1.1']);
    expect(walk(-1)).toEqual(['1.0', '0.1', '0.0.1', '0.0.0', '0.0']);
    expect(valueOf(text)).toEqual(valueOf(NESTED));
  });

  test('from any place to any gap, a question arrives where it is expected', () => {
    const form = valueOf(NESTED);
    for (const { path, field } of allFields(form)) {
      for (const gap of gapsFor(form, path).filter((each) => !isBeside(path, each))) {
        const to = pathAfterMove(path, gap);
        expect(valueAt(valueOf(edited(NESTED, [{ op: 'move', from: path, to }])), to)).toEqual(field);
      }
    }
  });

  test.each(['', 'thanks: Bye\n'])(
    'the first page break makes pages, with the comments (then %j)',
    (rest) => {
      const text = FLAT.replace('  - { key: b', '  # Asked by sales\n  - { key: b') + rest;
      const split = edited(text, splitAt(valueOf(text), ['fields', 1]).edits);
      const keys = (each: string) =>
        valueOf(each).pages.map(({ fields }: any) => fields.map(({ key }: any) => key));
      expect(keys(split)).toEqual([['a'], ['b', 'c']]);
      expect(split).toMatch(/# Asked by sales\n\s+- { key: b/);
      expect(split.endsWith(rest)).toBe(true);
      expect(keys(edited(split, joinWithPrevious(valueOf(split), 1)))).toEqual([['a', 'b', 'c']]);
    },
  );
});

describe('the store', () => {
  const label = (value: string): Edit[] => [{ op: 'set', path: ['fields', 0, 'label'], value }];

  test('typing is one step until a pause, and a new edit ends Redo', () => {
    const now = vi.spyOn(Date, 'now').mockReturnValue(0);
    const store = new Store({ file, text: FLAT });
    for (const text of ['W', 'Wh', 'Who']) store.edit(label(text), { gather: 'label' });
    now.mockReturnValue(5000);
    store.edit(label('Who else'), { gather: 'label' });
    now.mockRestore();
    store.travel('undo');
    expect(store.state.text).toContain('label: Who }');
    store.travel('undo');
    expect(store.state).toMatchObject({ text: FLAT, canUndo: false, canRedo: true });
    store.edit(label('Other'));
    expect(store.travel('redo')).toBe(false);
  });

  test('the selection, the errors and the identity of a question follow it', () => {
    const text = FLAT.replace('label: C', "label: ''");
    const store = new Store({ file, text });
    store.show({ selection: ['fields', 2] });
    store.setDiagnostics(readDefinition(text, file).diagnostics, text);
    const id = idOf(valueAt(store.state.value, ['fields', 2])!);
    store.setText(text.replace(`  - ${question('a')}\n`, '').replace('key: c,', 'key: c, hint: H,'));
    expect(store.state.selection).toEqual(['fields', 1]);
    expect(store.state.problems.map(({ path }) => path)).toEqual([['fields', 1, 'label']]);
    expect(idOf(valueAt(store.state.value, ['fields', 1])!)).toBe(id);
  });

  test('questions that share a list are drawn again only when they or the list change', () => {
    const choice = (key: string, options: string) =>
      `  - { key: ${key}, type: select, label: L, options: ${options} }\n`;
    const store = new Store({ file, text: FLAT + choice('d', '&agree [Yes, No]') + choice('e', '*agree') });
    const last = () => valueAt(store.state.value, ['fields', 4]);
    const before = last();
    store.edit(label('Longer'));
    expect(last()).toBe(before);
    store.setText(store.state.text.replace('[Yes, No]', '[Yes]'));
    expect(last()).toMatchObject({ options: ['Yes'] });
  });

  test('a viewer, a text that cannot be read and a path to nowhere change nothing', () => {
    const [viewer, broken, owner] = [
      new Store({ file, text: FLAT }, true),
      new Store({ file, text: 'a: [' }),
      new Store({ file, text: FLAT }),
    ];
    expect([viewer.edit(label('X')), broken.edit(label('X'))]).toEqual([false, false]);
    expect(owner.edit([{ op: 'move', from: ['fields', 9], to: ['fields', 0] }])).toBe(false);
    expect(owner.state).toMatchObject({ text: FLAT, refusal: expect.stringContaining('fields.9') });
  });
});

test.each([
  ["type: text, label: ''", 'This question has no text. Type what you want to ask.'],
  ['type: scale, label: L, min: 5, max: 2', 'A scale cannot run from 5 to 2. Set “To” above “From”.'],
  ['type: select, label: L, options: []', 'There are no options yet. Add at least one.'],
])('the fault of { %s } is put in the words of the controls', (keys, words) => {
  const text = `name: N\nfields:\n  - { key: a, ${keys} }\n`;
  const store = new Store({ file, text });
  store.setDiagnostics(readDefinition(text, file).diagnostics, text);
  expect(problemInWords(store.state.problems[0]!, store.state.value, format)).toBe(words);
});
