import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { changesSince } from '../../src/check/changes.ts';
import { runTests } from '../../src/check/run-tests.ts';
import { readFolder } from '../../src/definition/folder.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { publishedSchema } from '../../src/definition/schema.ts';
import { findTemplate, TEMPLATES, templateText } from '../../src/templates/templates.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { ROOT, runOrThrow } from '../support/process.ts';
import { runCli } from '../support/server.ts';

const askwell = (cwd: string, ...args: string[]) => runCli(args, { cwd });
const read = (body: string) => readDefinition(`name: T\n${body}`, 't.yaml');

describe('a definition’s tests', () => {
  const FORM = `fields:
  - { key: born, type: date, label: Born, required: true }
  - { key: years, type: calculated, value: age(born) }
  - { key: licence, type: boolean, label: Licence, required: true, when: years >= 18 }
thanks: [{ when: licence, redirect: "/drive?age={{ years }}" }, { text: Walk on. }]
`;
  const failures = (expectation: string, answers = 'born: 2000-06-01') =>
    runTests(read(`${FORM}tests: [{ today: 2018-06-01, answers: { ${answers} }, ${expectation} }]`)).map(
      ({ message }) => message.replace('the test 1 fails: ', ''),
    );

  test.each([
    ['fields: [born, licence]', []],
    ['fields: [born, other]', ['it also asks `licence`', 'it does not ask `other`']],
    ['hidden: [licence], shown: [nope]', ['there is no field `nope`', '`licence` is shown']],
    ['errors: [licence], stored: { years: 18 }', []],
    [
      'errors: { licence: invalid }',
      ['there are errors for `licence: required`', 'there is no error for `licence: invalid`'],
    ],
    ['errors: [licence], stored: { years: 17 }', ['`years` is stored as 18']],
    ['ending: Walk', ['there are errors for `licence`']],
  ])('%s', (expectation, expected) => expect(failures(expectation)).toEqual(expected));

  test('see the ending, and unknown keys', () => {
    expect(failures('ending: /drive?age=18', 'born: 2000-06-01, licence: yes')).toEqual([]);
    expect(failures('ending: drive', 'born: 2000-06-02')).toEqual(['it ends with `Walk on.`']);
    expect(failures('errors: []', 'bron: 2000-06-02')).toEqual(['there is no field `bron`']);
  });

  test('change no version', () => {
    expect(read(`${FORM}tests: [{ answers: { born: x } }]`).definition).toEqual(read(FORM).definition);
  });
});

test.each([
  ['type: number', 'type: text', 'error', 'the type of `q` changed from `number` to `text`'],
  ['type: scale', 'type: scale, max: 7', 'error', 'changed from 1–5 to 1–7'],
  [
    'type: select, options: [A, B, C]',
    'type: select, options: [A, C]',
    'error',
    'the option `B` of `q` was removed',
  ],
  [
    'type: select, options: [Veggie, B]',
    'type: select, options: [Vegetarian, B]',
    'error',
    '`Veggie` of `q` became `Vegetarian`',
  ],
  [
    'type: matrix, rows: [A, B], columns: [X, Y]',
    'type: matrix, rows: [A], columns: [X, Y]',
    'error',
    'the row `B`',
  ],
  [
    'type: repeat, fields: [{ key: a, type: text, label: A }]',
    'type: repeat, fields: [{ key: b, type: text, label: A }]',
    'error',
    '`q.a` seems to have been renamed to `q.b`',
  ],
  [
    'type: group, fields: [{ key: a, type: text, label: A }]',
    'type: number',
    'warning',
    'the question `a` was removed',
  ],
  ['type: text', 'type: textarea', undefined, undefined],
  ['type: select, options: [A]', 'type: select, options: [{ value: A, label: Aa }, B]', undefined, undefined],
])('%s, changed to %s', (before, after, severity, message) => {
  const form = (keys: string) => read(`fields: [{ key: q, label: Q, ${keys} }]`);
  const expected = message ? [{ severity, message: expect.stringContaining(message) }] : [];
  expect(changesSince(form(before).definition!, form(after))).toMatchObject(expected);
});

test('`new --template` writes a template with its comments, and an unknown name lists them', async () => {
  const cwd = temporaryDirectory();
  const unknown = await askwell(cwd, 'new', 'poll', '--template', 'poll');
  expect(unknown.code).toBe(1);
  for (const { name } of TEMPLATES) expect(unknown.stderr).toContain(`  ${name} `);
  expect((await askwell(cwd, 'new', 'poll', '--template', 'nps')).code).toBe(0);
  expect(readFileSync(join(cwd, 'content/surveys/poll.yaml'), 'utf8')).toBe(
    `# yaml-language-server: $schema=../../node_modules/askwell/schema.json\n${templateText(findTemplate('nps')!)}`,
  );
});

test('`new` sets a site up, and `check` passes it, then reports an edit against git and a fault', async () => {
  const cwd = temporaryDirectory();
  writeFiles(cwd, { 'astro.config.mjs': 'export default {};' });
  expect((await askwell(cwd, 'new', 'spring-meetup')).stdout).toMatch(
    /content\.config\.ts[^]*astro add node/,
  );
  expect((await askwell(cwd, 'new', 'Spring-Meetup')).stderr).toContain('already has that handle');
  const file = 'content/surveys/spring-meetup.yaml';
  const starter = readFileSync(join(cwd, file), 'utf8');
  expect(starter).toContain('$schema=../../node_modules/askwell/schema.json');
  expect(await askwell(cwd, 'check')).toMatchObject({
    code: 0,
    stdout: '1 file and 1 test: 0 errors, 0 warnings.\n',
  });

  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '-m', 'First']])
    await runOrThrow('git', args, { cwd });
  writeFiles(cwd, { [file]: starter.replace('key: email', 'key: address') });
  const compared = await askwell(cwd, 'check', '--against', 'HEAD', '--json');
  expect(compared.code).toBe(1);
  expect(JSON.parse(compared.stdout).diagnostics).toMatchObject([
    { file, line: 13, column: 10, message: expect.stringContaining('renamed') },
  ]);
  expect((await askwell(cwd, 'check', '--against', 'nowhere')).stderr).toContain('git knows no "nowhere"');

  writeFiles(cwd, { 'bad.yaml': '\uFEFFname: Bad\r\nfields:\r\n  - { key: a, type: emial, label: A }\r\n' });
  const { code, stdout } = await askwell(cwd, 'check', file, 'bad.yaml', 'missing.yaml');
  expect(code).toBe(1);
  expect(stdout).toContain(
    'bad.yaml:3:21: error: unknown type `emial`; did you mean `email`?\n 2 | fields:\n 3 |   - { key: a, type: emial, label: A }\n   |                     ^\n',
  );
  expect(stdout).toContain('missing.yaml:1:1: error');
});

describe('schema.json', () => {
  const schema = JSON.parse(readFileSync(join(ROOT, 'schema.json'), 'utf8'));

  test('is current: to mend it, run `npm run -s askwell -- schema > schema.json`', () => {
    expect(schema).toEqual(publishedSchema());
  });

  test('takes the examples, and refuses a misspelt key', () => {
    const validate = new Ajv({ strict: false, validateFormats: false, code: { optimize: false } }).compile(
      schema,
    );
    const sources = readFolder(join(ROOT, 'content/surveys')).sources.filter(
      ({ file }) => !file.endsWith('.md'),
    );
    expect(sources.length).toBeGreaterThan(3);
    for (const { file, text } of sources) expect(validate(parse(text)), file).toBe(true);
    expect(validate({ name: 'A', fields: [{ key: 'a', type: 'text', lable: 'A' }] })).toBe(false);
  });

  test('describes every key', () => {
    const bare: string[] = [];
    JSON.stringify(schema, (key, value) => {
      if (key === 'properties') bare.push(...Object.keys(value).filter((name) => !value[name].description));
      return value;
    });
    expect(bare).toEqual([]);
  });
});
