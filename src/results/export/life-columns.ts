/** The columns about a response itself that only some forms have. Any other form's files stay without them. */
import { shuffles, type Definition, type Option } from '../../engine/form.ts';
import { hasStarts } from '../../engine/outcome.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { hasOutcomes, OUTCOME_NAMES } from '../outcomes.ts';
import { canEndEarly } from '../reasons.ts';
import type { ExportJob, ExportRow } from './job.ts';

export interface LifeColumn {
  key: 'outcome' | 'reason' | 'updatedAt' | 'duration' | 'order' | 'startedAt' | 'page';
  /** For the codebook. */
  label: string;
  type: string;
  options?: Required<Pick<Option, 'value' | 'label'>>[];
  cell: (row: ExportRow, reason: string | undefined) => string | number | undefined;
}

type OptionalColumn = LifeColumn & { isUsedBy: (definition: Definition) => boolean };

export const OUTCOME_COLUMN: OptionalColumn = {
  key: 'outcome',
  label: 'How the response ended. Only a complete one takes a place.',
  type: 'select',
  options: OUTCOMES.map((value) => ({ value, label: OUTCOME_NAMES[value] })),
  isUsedBy: hasOutcomes,
  cell: ({ outcome }) => outcome,
};

const LIFE_COLUMNS: OptionalColumn[] = [
  OUTCOME_COLUMN,
  {
    key: 'reason',
    label: 'The condition of the screen-out that ended the response, or the key of the quota that was full.',
    type: 'text',
    isUsedBy: canEndEarly,
    cell: (_row, reason) => reason,
  },
  {
    key: 'updatedAt',
    label: 'When its answers or its outcome last changed, in UTC.',
    type: 'text',
    isUsedBy: ({ editable, waitlist }) => !!(editable ?? waitlist),
    cell: ({ updatedAt }) => updatedAt,
  },
  {
    key: 'duration',
    label: 'Seconds from the start to the submit.',
    type: 'number',
    isUsedBy: hasStarts,
    cell: ({ duration }) => duration,
  },
  {
    key: 'order',
    label:
      'The order that was shown, as JSON: a list for each shuffled question or group, and for the pages.',
    type: 'text',
    isUsedBy: (definition) => hasStarts(definition) && shuffles(definition),
    cell: ({ order }) => order && JSON.stringify(order),
  },
];

export const PARTIAL_COLUMNS: LifeColumn[] = [
  {
    key: 'startedAt',
    label: 'The first page turn, in UTC.',
    type: 'text',
    cell: ({ startedAt }) => startedAt,
  },
  {
    key: 'updatedAt',
    label: 'The last page turn, in UTC.',
    type: 'text',
    cell: ({ updatedAt }) => updatedAt,
  },
  {
    key: 'page',
    label: 'The key of the page that was turned to last.',
    type: 'text',
    cell: ({ page }) => page,
  },
];

/** They go by the form and not by the filter, so that two exports of it have the same columns. */
export async function lifeColumnsOf(
  { store, form, partials }: ExportJob,
  versions: Definition[],
): Promise<LifeColumn[]> {
  if (partials) return PARTIAL_COLUMNS;
  const columns = LIFE_COLUMNS.filter(({ isUsedBy }) => versions.some(isUsedBy));
  if (columns.includes(OUTCOME_COLUMN) || !(await hasIncomplete(store.reports, form))) return columns;
  return [OUTCOME_COLUMN, ...columns];
}
