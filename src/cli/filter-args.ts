import { CHANNELS, OUTCOMES, STATUSES } from '../engine/submission.ts';

/** For every command that filters. `parseFilter` reads them. A command whose defaults differ overrides a description. */
export const FILTER_ARGS = {
  where: {
    type: 'string',
    valueHint: 'expression',
    description: 'Such as "score <= 2 and answered(comment)"',
  },
  status: { type: 'string', valueHint: STATUSES.join('|'), description: 'Default: everything but spam' },
  outcome: { type: 'string', valueHint: OUTCOMES.join('|'), description: 'Default: all' },
  channel: { type: 'string', valueHint: CHANNELS.join('|'), description: 'Only those sent this way' },
  from: { type: 'string', valueHint: 'date', description: 'The first day' },
  to: { type: 'string', valueHint: 'date', description: 'The last day' },
  timezone: {
    type: 'string',
    valueHint: 'zone',
    description: 'Whose days, such as Europe/Lisbon. Default: UTC',
  },
  language: { type: 'string', valueHint: 'tag', description: 'Only those answered in this language' },
  version: { type: 'string', valueHint: 'a,b', description: 'Only those that answer these versions' },
  search: { type: 'string', valueHint: 'words', description: 'Only those whose answers hold every word' },
  field: { type: 'string', valueHint: 'key', description: 'Only those that answer this question' },
  value: { type: 'string', description: 'With --field: only those with this answer' },
} as const;
