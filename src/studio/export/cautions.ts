/** What would mislead the reader of a file, said just above the downloads. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { plainLabel } from '../../results/export/columns/column.ts';
import { listScales, pooledIn } from '../../results/export/columns/scales.ts';
import type { ExportJob } from '../../results/export/job.ts';
import { planExport } from '../../results/export/plan.ts';
import { latestField } from '../../results/export/sheets.ts';
import { versionsIn } from '../../results/filter.ts';
import { OUTCOME_NAMES } from '../../results/outcomes.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { countsByStatus } from '../../store/submissions/counts.ts';
import { FILTER_FORM } from '../filter-bar.ts';
import type { FormVisit } from '../route.ts';
import { count } from '../widgets.ts';
import { countFor } from './counting.ts';

interface OddRows {
  /** The filter's key, which is also the column's name, and the column's title. */
  key: 'outcome' | 'status';
  title: string;
  /** The values of the filter that mix them with ordinary rows. */
  mixedBy: string[];
  what: string;
  remedy: { label: string; value: string };
}

const NOT_COMPLETE: OddRows = {
  key: 'outcome',
  title: 'Outcome',
  mixedBy: ['', 'all'],
  what: 'not complete',
  remedy: { label: 'Export only complete responses', value: 'complete' },
};

const SPAM: OddRows = {
  key: 'status',
  title: 'Status',
  mixedBy: ['all'],
  what: 'spam',
  remedy: { label: 'Leave out spam', value: '' },
};

/** It is there even when hidden, for the script to show if the filter is changed and not applied. */
function rowsCaution({ key, title, mixedBy, what, remedy }: OddRows, total?: number, detail = ''): Element {
  const uncounted = `Some of these may be ${what}.`;
  const said = total ? `${count(total)} of these ${total === 1 ? 'is' : 'are'} ${what}${detail}.` : uncounted;
  return h(
    `div.notice.export-caution#caution-${key}`,
    { hidden: total === 0, dataFilter: key, dataMixedBy: mixedBy.join() },
    h(
      'p',
      h('strong', { dataUncounted: uncounted }, said),
      // The stylesheet shows what is true of the ticks and the headings.
      h(
        'span.if-unmarked',
        h('span.if-keys', ` No ticked column says which. Tick “${title}” too, or leave them out.`),
        h(
          'span.if-questions',
          ` A workbook or CSV gets the column “${title}” to say which. SPSS and JSONL need it ticked.`,
        ),
      ),
    ),
    // A button and not a link, so that it keeps the ticks with scripts off too.
    h('p', h('button', { type: 'submit', form: FILTER_FORM, name: key, value: remedy.value }, remedy.label)),
  );
}

async function outcomeCaution(visit: FormVisit, job: ExportJob): Promise<Child> {
  if (!(await hasIncomplete(visit.db, job.form))) return null;
  if (!NOT_COMPLETE.mixedBy.includes(job.filter.outcome ?? '')) return rowsCaution(NOT_COMPLETE, 0);
  const parts: string[] = [];
  let total = 0;
  for (const outcome of OUTCOMES.filter((each) => each !== 'complete')) {
    const found = await countFor(visit, job, { outcome });
    if (found === undefined) return rowsCaution(NOT_COMPLETE);
    if (found > 0) parts.push(`${count(found)} ${OUTCOME_NAMES[outcome].toLowerCase()}`);
    total += found;
  }
  return rowsCaution(NOT_COMPLETE, total, `: ${parts.join(', ')}`);
}

async function spamCaution(visit: FormVisit, job: ExportJob): Promise<Child> {
  if ((await countsByStatus(visit.db, job.form)).spam === 0) return null;
  return rowsCaution(SPAM, job.filter.status === 'all' ? await countFor(visit, job, { status: 'spam' }) : 0);
}

async function scalesCaution(visit: FormVisit, job: ExportJob, versions: Definition[]): Promise<Child> {
  const { all } = await planExport({ ...job, wide: false }, versions);
  const asked = new Set(versionsIn(job.filter) ?? versions.map(({ version }) => version));
  // Questions that changed together have the same versions, which are counted once.
  const totals = new Map<string, number | undefined>();
  const lines: Element[] = [];
  for (const { column, scales } of pooledIn(all, asked)) {
    const inUse = [];
    for (const scale of scales) {
      const version = scale.versions.filter((each) => asked.has(each)).join();
      if (!totals.has(version)) totals.set(version, await countFor(visit, job, { version }));
      if (totals.get(version) !== 0) inUse.push(scale);
    }
    const { label, key } = latestField(column.source!);
    if (inUse.length > 1)
      lines.push(h('li', h('bdi', plainLabel(label) || key), ' [', h('bdi', listScales(inUse)), ']'));
  }
  if (lines.length === 0) return null;
  return h(
    'div.notice.export-caution#caution-scales',
    h('p', h('strong', 'These answers were given on different scales, so do not add them up:')),
    h('ul', lines),
    h(
      'p',
      'A plain workbook, CSV or JSONL holds them together. For a column for each scale, download SPSS, ' +
        'choose questions as headings, or tick “A 0/1 column…”.',
    ),
  );
}

export async function cautions(visit: FormVisit, job: ExportJob, versions: Definition[]): Promise<Child[]> {
  return [
    await outcomeCaution(visit, job),
    await spamCaution(visit, job),
    await scalesCaution(visit, job, versions),
  ];
}
