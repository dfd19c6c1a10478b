/** What a file would not show of itself, and its owner must know before they pass it on. */
import { countsByStatus } from '../../store/submissions/counts.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { pathOn, type ExportColumn } from './columns/column.ts';
import { isOutcome } from './columns/fixed.ts';
import { listScales, pooledIn } from './columns/scales.ts';
import type { ExportJob, ExportRow } from './job.ts';
import { changedMeanwhile } from './reading.ts';

type Check = (row: ExportRow) => void;

const UNTOLD = {
  outcome:
    'Some responses are not complete, and no chosen column says which. Choose "outcome" too, or filter by it.',
  status: 'Some submissions are spam, and no chosen column says which. Choose "status" too, or filter by it.',
};

function isStatus({ name }: ExportColumn): boolean {
  return name === 'status';
}

/** Whoever is given a file for people sees no warning, so it gets the columns that mark a cancelled row or spam. */
export async function markingColumns(
  { store, form, filter, headings, partials }: ExportJob,
  all: ExportColumn[],
  chosen: ExportColumn[],
): Promise<ExportColumn[]> {
  if (headings !== 'labels' || partials) return [];
  const { outcome = 'all', status } = filter;
  const needsOutcome = outcome === 'all' && (await hasIncomplete(store.reports, form));
  const needsStatus = status === 'all' && (await countsByStatus(store.reports, form)).spam > 0;
  return all.filter(
    (column) =>
      !chosen.includes(column) && ((needsOutcome && isOutcome(column)) || (needsStatus && isStatus(column))),
  );
}

/** A row that is cancelled or spam passes for an ordinary one where no column says otherwise. */
export function untoldCheck(
  { columns, filter, headings, onWarning }: ExportJob,
  chosen: ExportColumn[],
): Check {
  let asksOutcome = (filter.outcome ?? 'all') === 'all' && !chosen.some(isOutcome);
  let asksStatus = filter.status === 'all' && !chosen.some(isStatus);
  function tell(message: string): void {
    // These would have had the column, had the row been so at the start.
    if (columns === undefined || headings === 'labels') throw changedMeanwhile();
    onWarning?.(message);
  }
  return ({ outcome = 'complete', status }) => {
    if (asksOutcome && outcome !== 'complete') {
      tell(UNTOLD.outcome);
      asksOutcome = false;
    }
    if (asksStatus && status === 'spam') {
      tell(UNTOLD.status);
      asksStatus = false;
    }
  };
}

/** Warns once of each question, when the rows so far have had it on two scales. */
export function pooledCheck({ onWarning }: ExportJob, columns: ExportColumn[]): Check {
  const [versions, told] = [new Set<string>(), new Set<string>()];
  return ({ version }) => {
    if (!onWarning || versions.has(version)) return;
    for (const { column, scales } of pooledIn(columns, versions.add(version))) {
      const name = pathOn(column.sheet, column.source!.key);
      if (told.has(name)) continue;
      told.add(name);
      onWarning(
        `"${name}" has answers on different scales (${listScales(scales)}), so do not add them up. ` +
          'Filter by --version, or export a table with --wide, which has a column for each scale.',
      );
    }
  };
}
