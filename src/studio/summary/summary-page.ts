import { h, type Child } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import type { Summary } from '../../results/summary/figures.ts';
import { QUESTIONS_AT_ONCE, summarise } from '../../results/summary/summarise.ts';
import { filterBar } from '../filter-bar.ts';
import { scanningPage } from '../progress/scanning-page.ts';
import type { FormVisit } from '../route.ts';
import { funnelCard } from './funnel.ts';
import { summaryLinks } from './links.ts';
import { lossCards } from './losses.ts';
import { nothingToShow, outcomeNotice, sampleNotice } from './notices.ts';
import { summaryCards } from './report.ts';
import { summaryTools } from './tools.ts';

function pager(visit: FormVisit, filter: Filter, { nextOffset }: Summary, offset: number): Child {
  const turn = (label: string, to: number): Child =>
    h('a', { href: visit.formUrl('/summary', { ...filterQuery(filter), offset: to || undefined }) }, label);
  return h(
    'p.title',
    offset > 0 ? turn('Earlier questions', Math.max(0, offset - QUESTIONS_AT_ONCE)) : null,
    nextOffset ? turn('More questions', nextOffset) : null,
  );
}

export async function summaryPage(visit: FormVisit): Promise<Response> {
  const { services, form, query } = visit;
  const filter = parseFilter(query);
  if (!/^\d{0,6}$/.test(query.offset ?? '')) throw new Refusal(400, '“offset” must be a whole number.');
  const offset = Number(query.offset ?? 0);
  const versions = [form.definition, ...(await services.store.listVersions(form.id))];
  const above = [await filterBar(visit, '/summary', filter)];
  return scanningPage(visit, { title: 'Summary', tab: '/summary', above }, async (watch) => {
    const options = { ...watch, offset, withPartials: visit.hasPartials };
    const summary = await summarise(services.store, form, filter, options);
    const losses = [summary.funnel && funnelCard(summary.funnel, filter), lossCards(summary)];
    const content =
      summary.total > 0
        ? [
            summaryTools(visit, filter, summary),
            summary.samples > 0 ? sampleNotice(visit, summary.samples) : null,
            ...summaryCards(summary, summaryLinks(visit, versions, filter), ...losses),
            pager(visit, filter, summary, offset),
          ]
        : [nothingToShow(visit, filter, summary), ...losses];
    return [h('div.summary', outcomeNotice(visit, filter, summary), ...content)];
  });
}
