import type { Element } from 'hast';
import { h, s, type Child } from 'hastscript';
import { isNarrowed, type Filter } from '../../results/filter.ts';
import type { Funnel, FunnelPage } from '../../results/summary/figures.ts';
import { percentOf } from '../../results/summary/tally.ts';
import { count, figures, table } from '../widgets.ts';
import { share } from './charts/axis.ts';

/** What became of the people at one step, in the order in which a bar has them. */
const FATES = {
  on: 'Went on or completed',
  waiting: 'Joined the waiting list',
  screened: 'Screened out',
  over_quota: 'Over quota',
  left: 'Left',
  elsewhere: 'Did not get this page',
};

type Fate = keyof typeof FATES;

interface Step {
  name: string;
  note?: string;
  reached: number;
  fates: Partial<Record<Fate, number>>;
  /** Who stopped here, in words. */
  stops: Child[];
}

function stopsOn({ left, leftPercent, ended }: FunnelPage): Child[] {
  return [
    left > 0 && h('b', `${count(left)} left (${leftPercent}%)`),
    ended.screened > 0 && `${count(ended.screened)} screened out`,
    ended.over_quota > 0 && `${count(ended.over_quota)} over quota`,
    ended.waiting > 0 && `${count(ended.waiting)} joined the waiting list`,
  ].filter((each) => each !== false);
}

function noteOn({ conditional, shuffled, retired }: FunnelPage): string {
  const notes = [conditional && 'only for some', shuffled && 'in random order', retired && 'no longer asked'];
  return notes.filter(Boolean).join(', ');
}

/**
 * An outline fills each bar up to all who were still answering, so a page that logic skips makes no dip. Shuffled
 * pages are all measured from the start of their run, since none of them comes after another.
 */
function pageSteps({ starts, pages }: Funnel): Step[] {
  let [remaining, arrived] = [starts, starts];
  return pages.map((page, index) => {
    const { title, reached, wentOn, left, ended, shuffled } = page;
    if (!shuffled || !pages[index - 1]?.shuffled) arrived = remaining;
    remaining -= reached - wentOn;
    const { complete, waiting, screened, over_quota } = ended;
    const elsewhere = Math.max(0, arrived - reached);
    const fates = { on: wentOn + complete, waiting, screened, over_quota, left, elsewhere };
    return { name: title, note: noteOn(page), reached, fates, stops: stopsOn(page) };
  });
}

function stepsOf(funnel: Funnel): Step[] {
  const { views, starts, completions } = funnel;
  const unstarted = Math.max(0, views - starts);
  const stops = unstarted > 0 ? [`${count(unstarted)} did not start (${percentOf(unstarted, views)}%)`] : [];
  return [
    { name: 'Viewed', reached: views, fates: { on: views - unstarted, left: unstarted }, stops },
    { name: 'Started', reached: starts, fates: { on: starts }, stops: [] },
    ...pageSteps(funnel),
    { name: 'Completed', reached: completions, fates: { on: completions }, stops: [] },
  ];
}

/** The words beside a bar say all that it does. */
function stepItem({ name, note, reached, fates, stops }: Step, whole: number): Element {
  let passed = 0;
  const shapes = Object.entries(fates).flatMap(([fate, amount]) => {
    const x = share(passed, whole);
    passed += amount;
    return amount > 0 ? s('rect', { x, width: share(amount, whole), height: '100%', dataFate: fate }) : [];
  });
  return h(
    'li',
    h('p.step', h('bdi', name), note ? [' ', h('small.muted', note)] : null),
    h('p.reached', h('b', count(reached))),
    s('svg', { ariaHidden: 'true' }, shapes),
    h('p.stops.muted', ...stops.flatMap((stop, index) => [index > 0 ? ' · ' : '', h('span', stop)])),
  );
}

function key(steps: Step[]): Element {
  const used = (Object.keys(FATES) as Fate[]).filter((fate) => steps.some(({ fates }) => fates[fate]));
  const items = used.map((fate) => {
    const swatch = s('rect', { width: '100%', height: '100%', dataFate: fate });
    return h('li', s('svg.swatch', { ariaHidden: 'true' }, swatch), FATES[fate]);
  });
  return h('ul.key', { ariaHidden: 'true' }, items);
}

function pageTable({ pages }: Funnel): Element {
  const names = ['Reached', 'Went on', 'Completed', 'Waiting', 'Screened out', 'Over quota', 'Left'];
  const rows = pages.map(({ title, reached, wentOn, ended, left }) => [
    h('th', { scope: 'row', dir: 'auto' }, title),
    ...[reached, wentOn, ended.complete, ended.waiting, ended.screened, ended.over_quota, left].map(
      (amount) => h('td.number', count(amount)),
    ),
  ]);
  const headings = ['Page', ...names.map((name) => h('th.number', { scope: 'col' }, name))];
  return h('details', h('summary', 'The numbers by page'), table('The funnel by page', headings, rows));
}

function chart(funnel: Funnel): Child[] {
  const { views, starts, completions, left } = funnel;
  const steps = stepsOf(funnel);
  const ofStarts = (amount: number): Child => [
    count(amount),
    starts > 0 ? h('small.muted', ` ${percentOf(amount, starts)}% of starts`) : null,
  ];
  const totals = { Views: count(views), Starts: count(starts), Completions: ofStarts(completions) };
  return [
    figures('dl.figures', { ...totals, 'Left unfinished': ofStarts(left) }),
    h(
      'ol.funnel-steps',
      steps.map((step) => stepItem(step, Math.max(views, starts))),
    ),
    key(steps),
    h(
      'p.muted.aside',
      'A page’s percentage is of those who reached it. Someone who is still answering counts as having left. ',
      'Later edits, cancellations and deletions do not change these counts.',
    ),
    pageTable(funnel),
  ];
}

export function funnelCard(funnel: Funnel, { from, to, timezone = 'UTC', ...others }: Filter): Element {
  const isEmpty = funnel.views + funnel.starts === 0;
  const nothing = `No view has been counted ${(from ?? to) ? 'on these days' : 'yet'}.`;
  return h(
    'section.card.funnel',
    h('h2', 'How far people get'),
    isNarrowed(others) ? h('p.muted.aside', 'Of the filters, only the dates apply here.') : null,
    (from ?? to) && timezone !== 'UTC' ? h('p.muted.aside', 'Here the days are those of UTC.') : null,
    ...(isEmpty ? [h('p', nothing)] : chart(funnel)),
  );
}
