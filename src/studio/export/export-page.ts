import { h } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { counted } from '../../i18n/counted.ts';
import { chooseColumns } from '../../results/export/columns/choose.ts';
import { offeredColumns, type Offered } from '../../results/export/columns/offered.ts';
import { localesOf, type ExportJob } from '../../results/export/job.ts';
import { planExport } from '../../results/export/plan.ts';
import { parseFilter } from '../../results/filter.ts';
import { filterBar } from '../filter-bar.ts';
import { orRefusal, page } from '../page.ts';
import type { FormVisit } from '../route.ts';
import { problem, withCode } from '../widgets.ts';
import { cautions } from './cautions.ts';
import { choiceQuery, columnsIn } from './choices.ts';
import { columnBoxes } from './column-boxes.ts';
import { countFor } from './counting.ts';
import { offers } from './offers.ts';
import { options } from './options.ts';

const UNCOUNTED = 'Download the submissions that match';

async function scope(visit: FormVisit, job: ExportJob): Promise<string> {
  const total = await countFor(visit, job);
  return total === undefined ? UNCOUNTED : `Download ${counted(total, 'submission')}`;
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
  return page(
    visit,
    { title: 'Export', tab: '/export', refusal },
    refusal ? problem(h('p', withCode(refusal.message))) : null,
    await filterBar(visit, '/export', filter, { carry: choiceQuery(visit) }),
    h('h2#export-total', { dataUncounted: UNCOUNTED }, await scope(visit, job)),
    h(
      'div.card#export-choices',
      options(visit, localesOf(versions), versions[0]?.anonymous === false),
      columnBoxes(offered, ticked),
    ),
    ...(await cautions(visit, job, versions)),
    offers(
      visit,
      sheets.slice(1).map(({ name }) => name),
      offered.some(({ hasFiles }) => hasFiles),
    ),
  );
}
