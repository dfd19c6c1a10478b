/** The published schema, in the language server that YAML editors use. */
import { TextDocument } from 'vscode-languageserver-textdocument';
import { expect, test } from 'vitest';
import { getLanguageService } from 'yaml-language-server';
import { publishedSchema } from '../../src/definition/schema.ts';
import { FIELD_TYPES } from '../../src/fields/types.ts';

const editor = getLanguageService({
  schemaRequestService: async () => JSON.stringify(publishedSchema()),
  workspaceContext: { resolveRelativePath: (path) => path },
});
editor.configure({
  completion: true,
  hover: true,
  validate: true,
  schemas: [{ uri: 'file:///schema.json', fileMatch: ['*.yaml'] }],
});

let opened = 0;

/** A form with one field. `|` marks the cursor. */
function open(...lines: string[]) {
  const text = `name: A\nfields:\n  - key: a\n${lines.map((line) => `    ${line}\n`).join('')}`;
  const document = TextDocument.create(`file:///${opened++}.yaml`, 'yaml', 1, text.replace('|', ''));
  return [document, document.positionAt(text.indexOf('|'))] as const;
}

const offered = async (...lines: string[]) =>
  (await editor.doComplete(...open(...lines), false)).items.map(({ label }) => label);

test('a half-written field is offered every type', async () => {
  expect((await offered('type: |')).sort()).toEqual(Object.keys(FIELD_TYPES).sort());
});

test('a field is offered the keys of its type', async () => {
  const keys = await offered('type: select', '|');
  expect(keys).toContain('options');
  expect(keys).not.toContain('accept');
});

test('a key is explained', async () => {
  const hover = await editor.doHover(...open('type: number', 'st|ep: 1'));
  expect(JSON.stringify(hover)).toContain('The gap between allowed answers');
});

test('only what is wrong is underlined', async () => {
  const [document] = open('type: text', 'label: A', 'requierd: true');
  const found = await editor.doValidation(document, false);
  expect(found.map(({ message }) => message)).toEqual([expect.stringContaining('requierd')]);
});
