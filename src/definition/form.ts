import type { AgentAccess, Definition, Field, Text } from '../engine/form.ts';
import type { FieldDraft } from './field-type.ts';
import { fieldList, settleKeys } from './field.ts';
import { mapOf, type Keys } from './keys.ts';
import { origins } from './origins.ts';
import type { Report } from './report.ts';
import { isBlank, type Node } from './syntax/node.ts';
import { oneOf, scalar, text, words, type JsonSchema, type Value } from './values.ts';
import { versionOf } from './version.ts';
import { code } from './wording.ts';

/** A form as its author writes it. */
interface Written {
  $schema: string;
  name: Text;
  description: Text;
  kind: Definition['kind'];
  fields: FieldDraft[];
  thanks: Text;
  agents: AgentAccess;
  origins: string[];
  workspace: string;
}

const workspace: Value<string> = scalar({ type: 'string' }, (typed, refuse) =>
  /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u.test(typed)
    ? typed.normalize().toLowerCase()
    : refuse(`${code(typed)} cannot name a workspace`, 'use up to 64 letters, digits, `-` and `_`'),
);

const keys: Keys<Written> = {
  name: { value: words, description: 'The title of the form.', requiredAs: 'Spring meetup' },
  description: { value: words, description: 'An introduction, in Markdown.' },
  kind: {
    value: oneOf(['survey', 'feedback'], 'kind'),
    description: 'A survey has a page; feedback has none, and your own app posts it to the API.',
  },
  fields: {
    value: fieldList,
    description: 'The questions, in order.',
    requiredAs: '[{ key: name, type: text, label: Your name }]',
  },
  thanks: { value: words, description: 'Shown after a submission, in Markdown.' },
  agents: {
    value: oneOf(['basic', 'full', 'read', 'off'], 'agent access', { false: 'off', no: 'off', none: 'off' }),
    description: 'Which tools a browser agent gets on the page.',
  },
  origins: {
    value: origins,
    description: 'Other origins that may post to the form from a browser, or frame it.',
  },
  workspace: { value: workspace, description: 'The workspace that owns the form.' },
  $schema: { value: text, description: 'A JSON Schema for your editor, which Askwell ignores.' },
};

const form = mapOf<Written>(
  {
    noun: 'form',
    keys,
    synonyms: { title: 'name', questions: 'fields', elements: 'fields', intro: 'description' },
  },
  '{ name: …, fields: […] }',
);

/** What a definition file may hold. The checks across keys are not in it. */
export const definitionSchema: JsonSchema = form.schema;

/** The result is whole only if the report holds no error. */
export function readForm(tree: Node, handle: string, report: Report): Definition | null {
  if (isBlank(tree) || (tree.kind === 'map' && tree.entries.size === 0)) {
    return report.error({ offset: 0 }, 'the definition is empty', 'give it a `name` and a list of `fields`');
  }
  const written = form.read(tree, report, 'a definition');
  if (!written?.fields) return null;
  settleKeys(written.fields, report);
  if (written.name === undefined) return null;

  const content: Omit<Definition, 'version'> = {
    handle,
    name: written.name,
    ...(written.description !== undefined && { description: written.description }),
    kind: written.kind ?? 'survey',
    locales: ['en'],
    pages: [{ key: 'main', fields: written.fields as Field<Text>[] }],
    thanks: written.thanks === undefined ? [] : [{ text: written.thanks }],
    ...(written.agents && { agents: written.agents }),
    origins: [...new Set(written.origins)],
    workspace: written.workspace ?? 'default',
  };
  const definition = { ...content, version: versionOf(content) };
  report.remember(definition, tree);
  return definition;
}
