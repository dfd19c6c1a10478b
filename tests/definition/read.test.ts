import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { formatDiagnostic } from '../../src/syntax/diagnostic.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { publishedSchema } from '../../src/definition/schema.ts';
import { clean, cleanFields, faults, formWith, question } from './support.ts';

const MEETUP = `name: Meetup
description: |
  Two **minutes**.
  No account.
fields:
  - { key: email, type: email, label: Your email, required: true, autocomplete: work email }
  - key: role
    type: select
    label: Role
    options: [Student, { value: staff, label: Member of staff }]
  - { key: talks, type: scale, label: Talks, max: 7, required: false }
thanks: See you.
origins: [https://Example.com:443/]
`;

test('normalises a definition', () => {
  expect(clean(MEETUP, 'content/meetup.yaml')).toStrictEqual({
    handle: 'meetup',
    version: expect.stringMatching(/^[0-9a-f]{12}$/),
    name: 'Meetup',
    description: 'Two **minutes**.\nNo account.',
    kind: 'survey',
    locales: ['en'],
    pages: [
      {
        key: 'main',
        fields: [
          { key: 'email', type: 'email', label: 'Your email', required: true, autocomplete: 'work email' },
          {
            key: 'role',
            type: 'select',
            label: 'Role',
            options: [{ value: 'Student' }, { value: 'staff', label: 'Member of staff' }],
          },
          { key: 'talks', type: 'scale', label: 'Talks', min: 1, max: 7 },
        ],
      },
    ],
    thanks: [{ text: 'See you.' }],
    origins: ['https://example.com'],
    workspace: 'default',
  });
});

describe('the version', () => {
  const data = parse(MEETUP);
  const reversed = (value: object) => Object.fromEntries(Object.entries(value).reverse());
  const matter = MEETUP.replace(/description:.*?account\.\n/s, '');

  test.each([
    ['a BOM and CRLF', 'test.yaml', `\uFEFF${MEETUP.replaceAll('\n', '\r\n')}`],
    ['comments and $schema', 'test.YML', `# A comment\n$schema: ./schema.json\n${MEETUP}`],
    ['JSON with tabs', 'test.json', `\uFEFF${JSON.stringify({ ...data, agents: null }, null, '\t')}`],
    ['key order', 'test.json', JSON.stringify(reversed({ ...data, fields: data.fields.map(reversed) }))],
    ['Markdown', 'test.md', `---\n${matter}---\n\nTwo **minutes**.\nNo account.\n`.replaceAll('\n', '\r\n')],
    ['defaults written out', 'test.yaml', `kind: Survey\n${MEETUP.replace('max: 7', 'min: 1, max: 7')}`],
  ])('does not depend on %s', (_name, file, source) => {
    expect(JSON.stringify(clean(source, file))).toBe(JSON.stringify(clean(MEETUP)));
  });

  test('changes with a label', () => {
    expect(clean(MEETUP.replace('Talks', 'Talk')).version).not.toBe(clean(MEETUP).version);
  });
});

test('keeps text as typed', () => {
  const [field] = cleanFields(
    question('select', 'hint: 1.50\noptions: [Yes, No, 01, 1.10, null, +44, ~, 0x1F]'),
  );
  expect(field!.hint).toBe('1.50');
  expect(field!.options!.map(({ value }) => value)).toEqual('Yes No 01 1.10 null +44 ~ 0x1F'.split(' '));
});

test.each([
  ['test.yaml', question('select', 'options: [1,2,10]'), ['1', '2', '10']],
  ['test.yaml', question('select', 'options: ["1,000", 100, 200]'), ['1,000', '100', '200']],
  [
    'test.json',
    '{"name":"A","fields":[{"key":"a","type":"select","label":"A","options":[1.10,100]}]}',
    ['1.10', '100'],
  ],
])('reads a clear list of numbers in %s', (file, source, values) => {
  expect(cleanFields(source, file)[0]!.options!.map(({ value }) => value)).toEqual(values);
});

test('takes keys that shadow built-in names, and keys in any script', () => {
  const keys = ['action', 'submit', 'name', 'role', 'constructor', 'toString', 'größe', 'नाम'];
  const fields = cleanFields(formWith(...keys.map((key) => `{ key: ${key}, type: text, label: A }`)));
  expect(fields.map(({ key }) => key)).toEqual(keys);
});

test('fills in what a type fixes or leaves optional', () => {
  const source = formWith(
    '{ type: note, text: Hello }',
    '{ type: note, label: Part two }',
    '{ key: a, type: NPS, label: A, required: Yes }',
    '{ key: b, type: satisfaction, label: B }',
    '{ key: c, type: date, label: C, min: 2027/3/1 }',
  );
  expect(cleanFields(source)).toEqual([
    { key: '_note1', type: 'note', label: '', text: 'Hello' },
    { key: '_note2', type: 'note', label: 'Part two' },
    { key: 'a', type: 'nps', label: 'A', required: true, min: 0, max: 10 },
    { key: 'b', type: 'satisfaction', label: 'B', min: 1, max: 5 },
    { key: 'c', type: 'date', label: 'C', min: '2027-03-01' },
  ]);
});

test('follows aliases and merge keys', () => {
  const source = formWith(
    '&first { key: a, type: select, label: A, options: [x] }',
    '{ key: b, <<: *first }',
  );
  expect(cleanFields(source)[1]).toEqual({ key: 'b', type: 'select', label: 'A', options: [{ value: 'x' }] });
});

test('takes the handle from the file name', () => {
  expect(clean(MEETUP, 'cafe\u0301.yaml').handle).toBe('caf\u00e9');
  expect(faults(MEETUP, 'my survey?.yaml')).toEqual([
    '1:1 the file name gives the handle `my survey?`, which cannot be part of a URL; rename the file with letters, digits, `-` and `_`, such as `my-survey.yaml`',
  ]);
});

test('locates fields, keys and options', () => {
  const { definition, locate } = readDefinition(MEETUP, 'test.yaml');
  const role = definition!.pages[0]!.fields[1]!;
  const places = [
    locate!(definition!, 'thanks'),
    locate!(role),
    locate!(role, 'label'),
    locate!(role.options![0]!),
  ];
  expect(places.map(({ line, column }) => `${line}:${column}`)).toEqual(['12:9', '7:5', '9:12', '10:15']);
});

test('a warning leaves the definition usable', () => {
  const source = question('select', 'hint: Room #4\noptions: [x, { value: y, label: x }]');
  const { definition, diagnostics } = readDefinition(source, 'test.yaml');
  expect(definition).toBeDefined();
  expect(diagnostics.map(formatDiagnostic)).toEqual([
    'test.yaml:6:16: warning: `#` starts a comment, so the text ends at `Room`; write `"Room #4"` or, for a comment, put a space after the `#`',
    'test.yaml:7:37: warning: two options read `x`; reword one, so that visitors can tell them apart',
  ]);
});

const validate = new Ajv({ strict: false, validateFormats: false }).compile(publishedSchema());

test('the keys make a JSON Schema', () => {
  expect(validate(parse(MEETUP))).toBe(true);
  expect(validate(parse(question('email', 'min: 1')))).toBe(false);
});

const manual = readFileSync(new URL('../../docs/definitions.md', import.meta.url), 'utf8');
const examples = [...manual.matchAll(/```yaml\n(.*?)```/gs)].map((match) => match[1]!);

test('the examples in the manual are clean', () => {
  expect(examples.length).toBeGreaterThan(1);
  for (const example of examples) {
    expect(cleanFields(example)).not.toEqual([]);
    expect(validate(parse(example))).toBe(true);
  }
});

test('a damaged file gives a definition or an error, never an exception', async () => {
  const sources = { yaml: MEETUP, md: `---\n${MEETUP}---\n`, json: JSON.stringify(parse(MEETUP), null, 1) };
  const edit = fc.tuple(
    fc.nat(1500),
    fc.nat(6),
    fc.constantFrom('', ': ', '- ', '? ', ...'\n\t,[]{}"\'*&!#|%'),
  );
  const property = fc.property(
    fc.constantFrom(...Object.entries(sources), ['yaml', examples[1]!] as const),
    fc.array(edit, { maxLength: 4 }),
    ([format, original], edits) => {
      const source = edits.reduce(
        (text, [at, cut, put]) =>
          text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
        original,
      );
      const { definition, diagnostics } = readDefinition(source, `test.${format}`);
      expect(definition === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
