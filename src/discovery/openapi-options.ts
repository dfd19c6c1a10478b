/** The search of a form's lists. */
import { asciiName, intakeUrl, type Addressing } from '../config/urls.ts';
import { namedFields } from '../engine/claims.ts';
import type { Form } from '../engine/form.ts';
import { LOOKUP_LIMITS } from '../intake/lists/search.ts';
import { json, problems, query, ref } from './openapi-components.ts';

const TEXT = { type: 'string' };

/** None for a form without `optionsFrom`. */
export function optionPaths(addressing: Addressing, form: Form): object {
  const lists = namedFields(form.pages.flatMap((page) => page.fields)).filter(
    ([, field]) => field.optionsFrom,
  );
  if (lists.length === 0) return {};
  const uses = lists.flatMap(([name, { optionsFrom }]) =>
    (optionsFrom!.match ?? []).map(({ column, rule }) => ({
      column,
      words: `For \`${name}\`: \`${rule.source}\`.`,
    })),
  );
  const narrowing = [...Map.groupBy(uses, ({ column }) => column)].map(([column, all]) =>
    query(
      `match.${column}`,
      `Only the rows for these earlier answers. ${all.map(({ words }) => words).join(' ')}`,
      { type: 'array', items: TEXT },
    ),
  );
  const { defaultOptions, options: maximum } = LOOKUP_LIMITS;
  const get = {
    operationId: `options.${asciiName(form)}`,
    summary: `Search a long list of options: ${form.name}`,
    description: 'Answer with an option’s `value`. The submit checks it against the earlier answers.',
    parameters: [
      query('field', 'The question.', { ...TEXT, enum: lists.map(([name]) => name) }, true),
      query('q', 'Part of a label, or the start of a value.', TEXT),
      ...narrowing,
      query('limit', 'The most options in the reply.', {
        type: 'integer',
        minimum: 0,
        maximum,
        default: defaultOptions,
      }),
      query('offset', 'The `nextOffset` of the last reply.', { type: 'integer', minimum: 0 }),
      ref('parameters', 'Version'),
      ref('parameters', 'Locale'),
    ],
    responses: {
      200: json('The best first.', ref('schemas', 'Options')),
      ...problems(400, 401, 403, 429, 503),
    },
  };
  return { [intakeUrl(addressing, form, 'options')]: { get } };
}
