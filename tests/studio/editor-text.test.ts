import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { readDefinition } from '../../src/definition/read.ts';
import { everyField } from '../../src/engine/form.ts';
import { encodedLike } from '../../src/editing/text.ts';
import { withFields } from '../../src/editing/with-fields.ts';
import { diceOf } from '../parity/generate.ts';

const text = (key: string, more = {}) => ({ key, type: 'text', label: key.toUpperCase(), ...more });

function layout(source: string, file = 'a.yaml') {
  const { definition, diagnostics } = readDefinition(source, file);
  expect(diagnostics).toEqual([]);
  return definition!.pages.map((page) => page.fields.map(({ key }) => key));
}

const PAGED = `# Top
name: Trip # short
limit: 007
pages:
  - key: one
    title: First
    fields:
      # About a
      - key: a
        type: text
        label: A # asked by sales
      - { key: b, type: text, label: B }
  - title: Second
    fields:
      - { key: c, type: text, label: C, required: true } # keep
`;

test('the same fields give the same text', () => {
  expect(withFields(PAGED, { fields: [text('a'), text('b'), text('c', { required: true })] })).toBe(PAGED);
});

test('fields keep their pages and comments, and can move', () => {
  const fields = [text('b'), text('n'), text('c'), text('a', { page: 'page2', label: 'null' })];
  const changed = withFields(PAGED, { name: 'Tour', fields });
  expect(layout(changed)).toEqual([
    ['b', 'n'],
    ['c', 'a'],
  ]);
  for (const kept of ['# Top', 'name: Tour # short', '007', '# keep', 'label: "null" # asked by sales'])
    expect(changed).toContain(kept);
  expect(changed).toMatch(/# About a\n\s+- key: a/);
  expect(changed).not.toContain('required');
  expect(() => withFields(PAGED, { fields: [text('a', { page: 'x' })] })).toThrow(
    'Its pages are: one, page2',
  );
});

test('JSON stays JSON, and Markdown keeps its body', () => {
  const fields = [text('a'), text('b')];
  const json = withFields(JSON.stringify({ name: 'J', fields: [text('z')] }, null, 4), { fields });
  expect(layout(json, 'a.json')).toEqual([['a', 'b']]);
  expect(json).toContain('\n    "name"');
  const markdown = withFields('---\nname: M # c\nfields: []\n---\n\nHello\n\n---\n\nthere\n', { fields });
  expect(layout(markdown, 'a.md')).toEqual([['a', 'b']]);
  expect(markdown).toMatch(/^---\nname: M # c\n[^]*\n---\n\nHello\n\n---\n\nthere\n$/);
});

test('a label in one language leaves its translations alone', () => {
  const source = 'name: T\nfields:\n  - { key: a, type: text, label: { en: A, de: Ä } }\n';
  expect(withFields(source, { fields: [text('a')] })).toBe(source);
});

test('a field that holds an anchor can be removed, and hands it on', () => {
  const source = 'fields:\n  - { key: a, type: text, label: &l B }\n  - { key: b, type: text, label: *l }\n';
  expect(withFields(source, { fields: [text('b')] })).toBe(
    'fields:\n  - { key: b, type: text, label: &l B }\n',
  );
});

test('each line keeps its own end', () => {
  expect(encodedLike('a\nnew\nb\na\nc', '\uFEFFa\r\nb\na\nc')).toBe('\uFEFFa\r\nnew\r\nb\na\nc');
});

const SPELT = {
  'a.json': `{
  "name": "Spelt",
  "fields": [
    { "key": "a", "type": "select", "label": "A", "options": [1.10, 1.1, 2.0, 1e3, 12345678901234567890] },
    { "key": "b", "type": "select", "label": "B", "options": [{ "value": 1.10, "label": "Ten" }, 3.50] }
  ],
  "tests": [{ "answers": { "a": 2.0 } }]
}`,
  'a.yaml': `name: Spelt
fields:
  - { key: a, type: select, label: A, options: &all [1.10, 1.1, 007, 0x1F, +2, True] }
  - { key: b, type: select, label: B, options: [{ value: 1.10, label: Ten }, 3.50] }
  - { key: c, type: select, label: C, options: *all }
tests: [{ answers: { a: 007 } }]
`,
};

describe.each(Object.entries(SPELT))(
  'numbers in %s, which an agent parses and sends back',
  (file, source) => {
    function optionsIn(text: string) {
      const fields = everyField(readDefinition(text, file).definition!.pages);
      return Object.fromEntries(fields.map(({ key, options }) => [key, options?.map(({ value }) => value)]));
    }
    const before = optionsIn(source);
    function after(edit: (fields: any[]) => unknown) {
      const fields = JSON.parse(JSON.stringify(parse(source).fields));
      edit(fields);
      const changed = withFields(source, { fields });
      expect(readDefinition(changed, file).tests).toEqual(readDefinition(source, file).tests);
      return optionsIn(changed);
    }

    test('keep their spelling when a field or an option is added', () => {
      expect(before.b).toEqual(['1.10', '3.50']);
      expect(after((fields) => fields.push(text('z')))).toEqual(before);
      const longer = Object.entries(before).map(([key, values]) => [key, ['New', ...values!]]);
      expect(after((fields) => fields.forEach(({ options }) => options.unshift('New')))).toEqual(
        Object.fromEntries(longer),
      );
    });

    test('keep it when their field is renamed, or moves into a group', () => {
      expect(after((fields) => (fields[1].key = 'other')).other).toEqual(before.b);
      const group = (field: object) => ({ key: 'g', type: 'group', fields: [field] });
      expect(after((fields) => (fields[1] = group(fields[1]))).b).toEqual(before.b);
    });

    test('change when the agent sends other text', () => {
      expect(after((fields) => (fields[1].options = ['1.1', '3.500', 4])).b).toEqual(['1.1', '3.500', '4']);
    });
  },
);

test('null is no value, in YAML as in JSON', () => {
  const changed = withFields(PAGED, { fields: [text('a', { hint: null, page: null }), text('c')] });
  expect(readDefinition(changed, 'a.yaml').definition!.pages[0]!.fields).toEqual([text('a')]);
});

test('a change to one field leaves every other line as it was, however it is laid out', () => {
  const source = `name:    Trip
fields:
-   key: a
    type: text
    label: >-
        A long
        label

-   {key: b,   type: text, label: 'B'}   # keep
-   key: g
    type: repeat
    label: G
    fields: [ {key: b, type: text, label: Inner} ]
`;
  const group = { key: 'g', type: 'repeat', label: 'G', fields: [text('b', { label: 'Inner' })] };
  const fields = [text('a', { label: 'A long label' }), text('b', { label: 'Bee' }), group];
  expect(withFields(source, { fields })).toBe(source.replace("'B'", "'Bee'"));
});

test('any arrangement of fields can become any other, and each field that stays keeps its comment', () => {
  for (let seed = 0; seed < 60; seed++) {
    const dice = diceOf(`arrangement ${seed}`);
    const keys = [...'abcdefghij'];
    const arrange = (free: string[], depth: number): object[] =>
      dice
        .times(1, 4, () => free.splice(dice.below(free.length || 1), 1)[0])
        .flatMap((key): object[] => {
          if (!key) return [];
          if (depth > 0 && dice.percent(35))
            return [{ key, type: 'group', fields: arrange(free, depth - 1) }];
          return [text(key, dice.percent(30) ? { hint: 'More' } : {})];
        });
    const plain = withFields(undefined, { name: 'A', fields: arrange([...keys], 2) });
    const source = plain.replace(/^( *)- key: (\w)$/gm, '$1# About $2\n$&');
    const fields = arrange([...keys], 2);
    const changed = withFields(source, { fields });
    expect(parse(changed).fields, `${source}\n${changed}`).toEqual(fields);
    for (const key of keys.filter(
      (each) => source.includes(`About ${each}`) && changed.includes(`key: ${each}`),
    ))
      expect(changed).toMatch(new RegExp(`# About ${key}\n *- key: ${key}`));
  }
});
