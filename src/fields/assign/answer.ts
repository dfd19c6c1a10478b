import { own } from '../../engine/submission.ts';
import type { ComposedType } from '../../engine/verdict.ts';

/** A page and a post always have a draw, so what a sender gives is passed over. A definition's test names the value itself. */
export const assign: ComposedType<'assign'> = {
  // A page is not told the options.
  schema: ({ options }) => (options[0] ? { type: 'string', enum: options.map(({ value }) => value) } : {}),
  read: () => undefined,
  compose: (raw, { field, scope: { localised } }) =>
    localised.assigned ? own(localised.assigned, field.key) : raw,
  isFromLink: true,
  source: 'the server',
};
