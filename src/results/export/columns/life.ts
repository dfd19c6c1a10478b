/** The columns about a response itself that only some forms have. Any other form's files stay without them. */
import { shuffles, type Definition } from '../../../engine/form.ts';
import { hasStarts } from '../../../engine/outcome.ts';
import { OUTCOMES } from '../../../engine/submission.ts';
import { hasOutcomes, OUTCOME_NAMES } from '../../outcomes.ts';
import { canEndEarly } from '../../reasons.ts';
import type { ExportedSubmission } from '../reading.ts';
import type { Labelled, Meaning } from './column.ts';

export interface LifeColumn {
  key: string;
  title: string;
  /** For the codebook. */
  label: string;
  kind: Meaning['kind'];
  options?: Labelled[];
  /** Whether a plain export has it. */
  isUsedBy?: (definition: Definition) => boolean;
  /** Whether `meta` adds it. */
  isMeta?: true;
  cell: (reading: ExportedSubmission) => string | number | undefined;
}

export const OUTCOME_COLUMN: LifeColumn = {
  key: 'outcome',
  title: 'Outcome',
  label: 'How the response ended. Only a complete one takes a place.',
  kind: 'choice',
  options: OUTCOMES.map((value) => ({ value, label: OUTCOME_NAMES[value] })),
  isUsedBy: hasOutcomes,
  isMeta: true,
  cell: ({ submission }) => submission.outcome,
};

export const ORDER_COLUMN: LifeColumn = {
  key: 'order',
  title: 'Order shown',
  label: 'The order that was shown, as JSON: a list for each shuffled question or group, and for the pages.',
  kind: 'text',
  isUsedBy: (definition) => hasStarts(definition) && shuffles(definition),
  isMeta: true,
  cell: ({ submission: { order } }) => order && JSON.stringify(order),
};

export const INVITATION_COLUMN: LifeColumn = {
  key: 'invitation',
  title: 'Invitation',
  label: 'The label of the invitation that was used. Empty for a response that was given anonymously.',
  kind: 'text',
  isMeta: true,
  cell: ({ submission }) => submission.extras?.invitation,
};

export const LIFE_COLUMNS: LifeColumn[] = [
  OUTCOME_COLUMN,
  {
    key: 'reason',
    title: 'Why it ended',
    label: 'The condition of the screen-out that ended the response, or the key of the quota that was full.',
    kind: 'text',
    isUsedBy: canEndEarly,
    cell: ({ reason }) => reason,
  },
  {
    key: 'updatedAt',
    title: 'Last changed',
    label: 'When its answers or its outcome last changed, in UTC.',
    kind: 'datetime',
    isUsedBy: ({ editable, waitlist }) => !!(editable ?? waitlist),
    cell: ({ submission }) => submission.updatedAt,
  },
  {
    key: 'duration',
    title: 'Duration (seconds)',
    label: 'Seconds from the start to the submit.',
    kind: 'number',
    isUsedBy: hasStarts,
    isMeta: true,
    cell: ({ submission }) => submission.duration,
  },
  ORDER_COLUMN,
  {
    key: 'notes',
    title: 'Notes',
    label: 'The notes that members added, oldest first, with an empty line between.',
    kind: 'text',
    isMeta: true,
    cell: ({ submission }) => submission.extras?.notes?.join('\n\n'),
  },
  INVITATION_COLUMN,
];

export const PARTIAL_COLUMNS: LifeColumn[] = [
  {
    key: 'startedAt',
    title: 'Started',
    label: 'The first page turn, in UTC.',
    kind: 'datetime',
    isUsedBy: () => true,
    cell: ({ submission }) => submission.startedAt,
  },
  {
    key: 'updatedAt',
    title: 'Last changed',
    label: 'The last page turn, in UTC.',
    kind: 'datetime',
    isUsedBy: () => true,
    cell: ({ submission }) => submission.updatedAt,
  },
  {
    key: 'page',
    title: 'Last page',
    label: 'The key of the page that was turned to last.',
    kind: 'text',
    isUsedBy: () => true,
    cell: ({ submission }) => submission.page,
  },
];
