import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { check } from '../../src/check/check.ts';
import { runTests } from '../../src/check/run-tests.ts';
import { describeFormat } from '../../src/definition/format.ts';
import { readDefinition } from '../../src/definition/read.ts';
import { adopted } from '../../src/editing/adopt.ts';
import { applyEdits, readDocument, valueAt } from '../../src/editing/document/index.ts';
import { nameIn } from '../../src/editing/name-in.ts';
import { listOf } from '../../src/engine/input.ts';
import { judge } from '../../src/engine/judge.ts';
import { BUILT_IN_TYPES } from '../../src/fields/custom/site-types.ts';
import { SERVER_ENGINE } from '../../src/fields/server-engine.ts';
import { localise } from '../../src/i18n/localise.ts';
import { exampleHere } from '../../src/samples/example.ts';
import { planDelete } from '../../src/studio/builder/logic/references/index.ts';
import { suggestedHandle } from '../../src/studio/start/naming.ts';
import { TEMPLATES, templateText } from '../../src/templates/templates.ts';
import { ROOT } from '../support/process.ts';

const FOLDER = join(ROOT, 'src/templates');
const FIELDS = 'fields: [{ key: a, type: text, label: A }]\n';

const definitionOf = (text: string, file = 'form.yaml') => readDefinition(text, file).definition!;

describe('the templates', () => {
  test.each(TEMPLATES)('no test of $name fails once the builder has deleted a question', (template) => {
    const source = { file: 'form.yaml', text: templateText(template) };
    const form = readDocument(source).value!;
    const format = describeFormat(BUILT_IN_TYPES);
    const lists = form.pages ? listOf(form.pages).map((_, page) => ['pages', page, 'fields']) : [['fields']];
    const paths = lists.flatMap((list) => listOf(valueAt(form, list)).map((_, index) => [...list, index]));
    expect(paths.length).toBeGreaterThan(2);
    for (const path of paths) {
      const reading = readDefinition(applyEdits(source, planDelete(form, format, path).mended), source.file);
      expect([...reading.diagnostics, ...runTests(reading)], path.join()).toEqual([]);
    }
  });

  test('each file is offered, has a test, and passes `check` with no warning', () => {
    const files = readdirSync(FOLDER).filter((file) => file.endsWith('.yaml'));
    expect(TEMPLATES.map(({ name }) => `${name}.yaml`).sort()).toEqual(files.sort());
    const { diagnostics, tests } = check(files.map((file) => join(FOLDER, file)));
    expect(diagnostics).toEqual([]);
    expect(tests).toBeGreaterThanOrEqual(files.length);
  });

  test.each(TEMPLATES)('$name takes a name and a workspace, and its example passes', async (template) => {
    const source = { file: 'form.yaml', text: templateText(template) };
    const text = adopted(source, { name: 'Ours: #1', workspace: 'sales' });
    const definition = definitionOf(text);
    expect(definition).toMatchObject({ name: 'Ours: #1', workspace: 'sales' });
    const otherLines = (whole: string) =>
      whole.split('\n').filter((line) => !/^(name|workspace):/.test(line));
    expect(otherLines(text)).toEqual(otherLines(source.text));

    const { answers } = (await exampleHere({ definition })) as { answers: Record<string, unknown> };
    expect(Object.keys(answers).length).toBeGreaterThan(0);
    expect(judge(SERVER_ENGINE, localise(definition), answers).faults).toEqual([]);
  });
});

test('a copy of a translated name changes only its first language', () => {
  const text = `name: { pt: Viagem, en: Trip }\nlocales: [pt, en]\n${FIELDS}`;
  expect(adopted({ file: 'a.yaml', text }, { name: 'Outra', workspace: 'default' })).toBe(
    text.replace('Viagem', 'Outra'),
  );
});

test.each([
  ['a.yaml', `# name: No\nfields:\n  - name: No\nname: 'It''s: 1' # a comment\n`, "It's: 1"],
  ['a.yaml', 'name:\n  pt: Viagem\n  en: Trip\nfields: [{ cut off', 'Viagem'],
  ['a.yaml', 'name: { en: Trip, pt: Viagem }\nlocales:\n- pt\n- en\n', 'Viagem'],
  ['a.json', '{"name": {"de": "Reise", "en": "Trip"}, "locales": ["en", "de"]}', 'Trip'],
  ['a.md', '---\nname: 007\n---\n', '007'],
  ['a.json', '{"name": "A \\"B\\"", "fields": [{"key', 'A "B"'],
  ['a.yaml', 'name: [never closed\n', undefined],
  ['a.yaml', FIELDS, undefined],
])('the name in a draft: %s %j', (file, text, name) => {
  expect(nameIn({ file, text })).toBe(name);
});

test.each([
  ['Café: 2nd visit!', 'café-2nd-visit'],
  ['🎉', 'form'],
  ['What’s new?', 'whats-new'],
  [`${'a'.repeat(44)} longer`, 'a'.repeat(44)],
  [`${'a'.repeat(47)}𠮷田`, 'a'.repeat(47)],
])('the handle for %s', (name, handle) => {
  expect(suggestedHandle(name)).toBe(handle);
});

test('there is no example where no sample file would be taken', async () => {
  const definition = definitionOf(
    'name: A\nfields: [{ key: cv, type: file, label: CV, required: true, accept: [.docx] }]',
  );
  expect(await exampleHere({ definition })).toBeUndefined();
});
