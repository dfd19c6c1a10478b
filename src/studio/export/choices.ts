/** What an address asks of an export, beside its filter. The keys are the flags of `askwell export`. */
import { Refusal } from '../../errors/refusal.ts';
import { parseHeadings, type ExportJob } from '../../results/export/job.ts';
import type { FormVisit } from '../route.ts';

/** The page sends one for each tick. */
export const TICK = 'column';

const OPTIONS = ['headings', 'labels', 'locale', 'missing', 'wide', 'meta'] as const;

type Choices = Pick<ExportJob, (typeof OPTIONS)[number] | 'columns' | 'sheet'>;

/** Undefined for all of them. */
export function columnsIn({ request, query }: FormVisit): string | undefined {
  const ticked = new URL(request.url).searchParams.getAll(TICK);
  return ticked.length > 0 ? ticked.join(',') : query.columns;
}

function flag({ query }: FormVisit, name: string): boolean | undefined {
  const given = query[name];
  if (given && given !== 'true' && given !== 'false')
    throw new Refusal(400, `“${name}” must be true or false.`);
  return given ? given === 'true' : undefined;
}

export function choicesIn(visit: FormVisit): Choices {
  const { headings, locale, sheet } = visit.query;
  return {
    columns: columnsIn(visit),
    headings: parseHeadings(headings),
    labels: flag(visit, 'labels'),
    missing: flag(visit, 'missing'),
    wide: flag(visit, 'wide'),
    meta: flag(visit, 'meta'),
    locale,
    sheet,
  };
}

/** For a link that changes the filter and nothing else. */
export function choiceQuery(visit: FormVisit): Record<string, string | undefined> {
  return { ...Object.fromEntries(OPTIONS.map((key) => [key, visit.query[key]])), columns: columnsIn(visit) };
}
