/** Only over remote MCP, for a token or an app that may save drafts. */
import type { JsonSchema } from '../../engine/keywords.ts';
import { takes, text, type Contract } from './contract.ts';

const SOURCE: JsonSchema = {
  type: 'string',
  description: 'The whole definition, as YAML, JSON, or Markdown with front matter.',
};

/** An agent may have nothing else to learn the format from. */
const FORMAT =
  'A definition has name, and fields or pages; outside the workspace “default”, also workspace. ' +
  'A field has key, type (such as text, textarea, email, number, scale, nps, select, multiselect, boolean or date) ' +
  "and label, and may have required, options and when (such as role == 'staff').";

export const CHECK_FORM: Contract = {
  description:
    'Checks a definition and runs its tests, and saves nothing. ' +
    `Gives valid, and every fault with its line, column and fix. ${FORMAT}`,
  inputSchema: takes(
    { source: SOURCE, form: text('The handle that it is meant for, to check that too.') },
    'source',
  ),
  annotations: { readOnlyHint: true },
};

export const SAVE_DRAFT: Contract = {
  description:
    'Saves a definition as the draft of a new or existing form. Visitors see no change until a person publishes it ' +
    'at review_url. To change a form, read it first with get_form and source: true, and keep its format and ' +
    'comments. A draft that someone else saved is replaced only if you give its revision.',
  inputSchema: takes(
    {
      form: text('A handle from list_forms, or a new one such as spring-meetup.'),
      source: SOURCE,
      revision: text('From get_form with source: true. The save is refused if the text has changed since.'),
    },
    'form',
    'source',
  ),
  annotations: {},
};
