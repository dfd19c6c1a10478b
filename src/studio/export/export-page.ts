import { h, type Child } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { countMatching } from '../../results/count.ts';
import { chooseColumns } from '../../results/export/columns/choose.ts';
import { offeredColumns, type Offered } from '../../results/export/columns/offered.ts';
import { knownTotal, localesOf, type ExportJob } from '../../results/export/job.ts';
import { planExport } from '../../results/export/plan.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import { hasIncomplete } from '../../store/submissions/by-outcome.ts';
import { filterBar } from '../filter-bar.ts';
import { orRefusal, page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { problem, withCode } from '../widgets.ts';
import { choiceQuery, columnsIn } from './choices.ts';
import { columnBoxes } from './column-boxes.ts';
import { offers } from './offers.ts';
import { options } from './options.ts';

/** In a larger form, the buttons do not wait for a scan. */
const MOST_COUNTED = 20_000;
const UNCOUNTED = 'Download the submissions that match';

async function scope({ services, request }: FormVisit, job: ExportJob): Promise<string> {
  let total = await knownTotal(job);
  if (total === undefined && (await knownTotal({ ...job, filter: { status: 'all' } }))! <= MOST_COUNTED)
    total = await countMatching(services.store, job.form, job.filter, { signal: request.signal });
  return total === undefined ? UNCOUNTED : `Download ${counted(total, 'submission')}`;
}

async function mixesOutcomes({ db, form }: FormVisit, { outcome = 'all' }: Filter): Promise<boolean> {
  return outcome === 'all' && hasIncomplete(db, form.id);
}

function outcomeNote(visit: FormVisit, filter: Filter): Child {
  const href = visit.formUrl('/export', {
    ...filterQuery(filter),
    outcome: 'complete',
    ...choiceQuery(visit),
  });
  return h(
    'p.export-scope',
    'Every outcome is included. ',
    h('a', { href }, 'Export only complete responses'),
  );
}

/** Where a name is unknown, the others keep their ticks. */
async function ticksFor(
  columns: string | undefined,
  offered: Offered[],
  choose: (columns: string) => Offered['columns'],
): Promise<{ ticked: Offered[]; fault?: Refusal }> {
  if (!columns) return { ticked: [] };
  const chosen = await orRefusal(() => Promise.resolve(new Set(choose(columns))));
  if (!(chosen instanceof Refusal))
    return { ticked: offered.filter((each) => each.columns.some((column) => chosen.has(column))) };
  const names = new Set(columns.split(','));
  return { ticked: offered.filter(({ name }) => names.has(name)), fault: chosen };
}

/** `refused` is why a download did not start. The choices stay as they were. */
export async function exportPage(visit: FormVisit, refused?: Refusal): Promise<Response> {
  const filter = parseFilter(visit.query);
  const job = { store: visit.services.store, form: visit.form.id, filter, wide: visit.query.wide === 'true' };
  const versions = await job.store.listVersions(job.form);
  const { all, sheets } = await planExport(job, versions);
  const offered = offeredColumns(all, versions[0]?.version);
  const { ticked, fault } = await ticksFor(columnsIn(visit), offered, (columns) =>
    chooseColumns(all, { columns }),
  );
  const refusal = refused ?? fault;
  const isMixed = await mixesOutcomes(visit, filter);
  const untold = 'Some responses are not complete. Tick “Outcome” too, or the file will not say which.';
  return page(
    visit,
    { title: 'Export', tab: '/export', refusal },
    refusal ? problem(h('p', withCode(refusal.message))) : null,
    await filterBar(visit, '/export', filter, { carry: choiceQuery(visit) }),
    h('h2#export-total', { dataUncounted: UNCOUNTED }, await scope(visit, job)),
    isMixed ? outcomeNote(visit, filter) : null,
    h(
      'div.card#export-choices',
      options(visit, localesOf(versions), versions[0]?.anonymous === false),
      columnBoxes(offered, ticked, isMixed ? h('p.notice', untold) : null),
    ),
    offers(
      visit,
      sheets.slice(1).map(({ name }) => name),
      offered.some(({ hasFiles }) => hasFiles),
    ),
  );
}
