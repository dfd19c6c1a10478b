import { h, type Child } from 'hastscript';
import { OUTCOMES } from '../../engine/submission.ts';
import { filterQuery, parseFilter, type Filter } from '../../results/filter.ts';
import { formArguments } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { othersIn, OUTCOME_NAMES } from '../../results/outcomes.ts';
import { filterBar } from '../filter-bar.ts';
import { countedOutcome } from '../outcomes.ts';
import { page } from '../page.ts';
import { hasPlacesTab } from '../places/pools.ts';
import type { FormVisit, Query } from '../route.ts';
import { funnelCard } from './funnel.ts';
import { lossCards } from './losses.ts';
import { overview } from './overview.ts';
import { questionCard, type Links } from './question.ts';
import { counted } from '../../i18n/counted.ts';
import { QUESTIONS_AT_ONCE, summarise } from '../../results/summary/summarise.ts';
import type { Summary } from '../../results/summary/figures.ts';
import { withCode } from '../widgets.ts';

function nothingToShow({ form }: FormVisit, filter: Filter, { outcomes }: Summary): Child {
  if (filter.status === 'spam') return h('p.card', 'A summary leaves spam out. The inbox lists it.');
  if (Object.values(filter).some(Boolean)) return h('p.card', 'No submission passes these filters.');
  if (othersIn(outcomes).length > 0) return h('p.card', 'No submission is complete yet.');
  // Samples would take real people's places.
  if (hasPlacesTab(form.definition)) return h('p.card', 'There are no submissions yet.');
  const advice = `To see the charts with sample answers, run \`npx askwell seed ${formArguments(form)}\`.`;
  return h('p.card', withCode(`There are no submissions yet. ${advice}`));
}

function sampleNotice({ form }: FormVisit, samples: number): Child {
  const places = hasPlacesTab(form.definition) ? ' Samples take places, as real answers do.' : '';
  return h(
    'p.notice',
    h('strong', `These figures include ${counted(samples, 'sample submission')}.`),
    withCode(`${places} To remove samples, run \`npx askwell seed ${formArguments(form)} --remove\`.`),
  );
}

/** Says which outcome is counted, and leads to a summary of each of the others. */
function outcomeNotice(visit: FormVisit, filter: Filter, { outcome, outcomes }: Summary): Child {
  if (othersIn(outcomes).length === 0 && (outcome === 'complete' || outcome === 'all')) return null;
  const link = (to: Summary['outcome'], words: string): Child =>
    h('a', { href: visit.formUrl('/summary', { ...filterQuery(filter), outcome: to }) }, words);
  const others = OUTCOMES.filter((each) => each !== outcome && outcomes[each] > 0);
  const links = others.flatMap((each, index) => [
    index > 0 ? ', ' : '',
    link(each, countedOutcome(outcomes, each)),
  ]);
  if (outcome === 'all')
    return h('p.notice.outcomes', h('strong', 'Every outcome is counted:'), ' ', ...links, '.');
  return h(
    'p.notice.outcomes',
    h('strong', `These figures count only ${OUTCOME_NAMES[outcome].toLowerCase()} responses.`),
    ...(others.length > 0 ? [' Left out: ', ...links, '. ', link('all', 'Count them all')] : []),
  );
}

function charts(visit: FormVisit, filter: Filter, summary: Summary, offset: number): Child[] {
  // What a link finds must be what its bar counts: no spam, its outcome, and the filter's own answer.
  const query = {
    ...filterQuery(filter),
    status: filter.status === 'all' ? undefined : filter.status,
    outcome: othersIn(summary.outcomes).length > 0 ? summary.outcome : filter.outcome,
  };
  const inbox = (narrower: Query): string => visit.formUrl('', { ...query, ...narrower });
  const links: Links = {
    answer: (field, value) =>
      !filter.field || (filter.field === field && (filter.value ?? value) === value)
        ? inbox({ field, value })
        : undefined,
    submission: (id) => visit.formUrl(`/submissions/${id}`),
  };
  const turn = (label: string, to: number): Child =>
    h('a', { href: visit.formUrl('/summary', { ...filterQuery(filter), offset: to || undefined }) }, label);
  const cards = summary.questions.map((question) => questionCard(question, links));
  return [
    summary.samples > 0 ? sampleNotice(visit, summary.samples) : null,
    overview(summary, inbox),
    summary.funnel && funnelCard(summary.funnel, filter),
    lossCards(summary),
    h('h2.unseen', 'Questions'),
    h('div.questions', cards),
    h(
      'p.title',
      offset > 0 ? turn('Earlier questions', Math.max(0, offset - QUESTIONS_AT_ONCE)) : null,
      summary.nextOffset ? turn('More questions', summary.nextOffset) : null,
    ),
    h('p.muted', 'Percentages are of those who were shown the question. Spam is left out.'),
  ];
}

export async function summaryPage(visit: FormVisit): Promise<Response> {
  const { services, form, query, request } = visit;
  const filter = parseFilter(query);
  if (!/^\d{0,6}$/.test(query.offset ?? '')) throw new Refusal(400, '“offset” must be a whole number.');
  const offset = Number(query.offset ?? 0);
  const summary = await summarise(services.store, form, filter, {
    offset,
    signal: request.signal,
    withPartials: visit.hasPartials,
  });
  const content =
    summary.total > 0
      ? charts(visit, filter, summary, offset)
      : [
          nothingToShow(visit, filter, summary),
          summary.funnel && funnelCard(summary.funnel, filter),
          lossCards(summary),
        ];
  const filters = await filterBar(visit, '/summary', filter);
  return page(
    visit,
    { title: 'Summary', tab: '/summary' },
    filters,
    h('div.summary', outcomeNotice(visit, filter, summary), ...content),
  );
}
