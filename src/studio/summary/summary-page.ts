import { h, type Child } from 'hastscript';
import type { Definition } from '../../engine/form.ts';
import { Refusal } from '../../errors/refusal.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import type { Summary } from '../../results/summary/figures.ts';
import { summarise } from '../../results/summary/summarise.ts';
import { versionsLiveFirst } from '../../results/where/versions.ts';
import { filterBar } from '../filter-bar.ts';
import { orRefusal, page } from '../page.ts';
import { scanningPage } from '../progress/scanning-page.ts';
import type { FormVisit } from '../route.ts';
import { funnelCard } from './funnel.ts';
import { summaryLinks } from './links.ts';
import { lossCards } from './losses.ts';
import { nothingToShow, outcomeNotice, sampleNotice } from './notices.ts';
import { longPageLink, pager, pagingOf, type Paging } from './paging.ts';
import { reportHead } from './report-head.ts';
import { summaryCards } from './report.ts';
import { splitMenu } from './split/menu.ts';
import { summaryTools } from './tools.ts';

const TAB = { title: 'Summary', tab: '/summary' };

function report(
  visit: FormVisit,
  versions: Definition[],
  filter: Filter,
  summary: Summary,
  paging: Paging,
): Child[] {
  const losses = [summary.funnel && funnelCard(summary.funnel, filter), lossCards(summary)];
  const head = [reportHead('Summary', versions, filter), outcomeNotice(visit, filter, summary)];
  if (summary.total === 0) return [...head, nothingToShow(visit, filter, summary), ...losses];
  const place = { ...filterQuery(filter), by: summary.split?.by };
  const isWhole = paging.offset === 0 && !summary.nextOffset;
  return [
    summaryTools(visit, filter, summary, isWhole ? null : longPageLink(visit, place, paging)),
    ...head,
    summary.samples > 0 ? sampleNotice(visit, summary.samples) : null,
    ...summaryCards(summary, summaryLinks(visit, versions, filter, summary), ...losses),
    isWhole ? null : pager(visit, place, paging, summary.nextOffset),
  ];
}

export async function summaryPage(visit: FormVisit): Promise<Response> {
  const { services, db, form, query } = visit;
  const filter = parseFilter(query);
  const by = query.by?.trim() || undefined;
  const paging = pagingOf(query, !!by);
  const versions = await versionsLiveFirst(db, form);
  const barWith = (error?: string): Promise<Child> =>
    filterBar(visit, '/summary', filter, { controls: splitMenu(form.definition, by, error), carry: { by } });
  const above = [await barWith()];
  const reply = await orRefusal(() =>
    scanningPage(visit, { ...TAB, above }, async (watch) => {
      const options = {
        ...watch,
        offset: paging.offset,
        limit: paging.limit,
        by,
        withPartials: visit.hasPartials,
      };
      const summary = await summarise(services.store, form, filter, options);
      return [h('div.summary', ...report(visit, versions, filter, summary, paging))];
    }),
  );
  if (!(reply instanceof Refusal)) return reply;
  // The filter was checked before this page, so a fault here is the split's.
  if (!by || reply.status !== 400) throw reply;
  return page(visit, { ...TAB, faults: { by: reply.message } }, await barWith(reply.message));
}
