/** Which questions a page of the summary draws. */
import { h, type Child } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { QUESTIONS_AT_ONCE } from '../../results/summary/summarise.ts';
import type { FormVisit, Query } from '../route.ts';
import { count } from '../widgets.ts';

/** A split draws each question up to 62 times, and a page is built in memory. */
const SIZES = { whole: { usual: QUESTIONS_AT_ONCE, long: 1000 }, split: { usual: 40, long: 100 } };

export interface Paging {
  offset: number;
  limit: number;
  /** The limit of a page for printing. */
  longest: number;
}

export function pagingOf({ offset = '', long }: FormVisit['query'], isSplit: boolean): Paging {
  if (!/^\d{0,6}$/.test(offset)) throw new Refusal(400, '“offset” must be a whole number.');
  const sizes = isSplit ? SIZES.split : SIZES.whole;
  return { offset: Number(offset), limit: long ? sizes.long : sizes.usual, longest: sizes.long };
}

/** `place` is the filter and the split. */
export function longPageLink(visit: FormVisit, place: Query, { limit, longest }: Paging): Child {
  const href = visit.formUrl('/summary', { ...place, long: 1 });
  return limit < longest ? h('a.button', { href }, `Show up to ${count(longest)} questions`) : null;
}

export function pager(visit: FormVisit, place: Query, paging: Paging, nextOffset?: number): Child {
  const { offset, limit, longest } = paging;
  const long = limit === longest ? 1 : undefined;
  const turn = (label: string, to: number): Child =>
    h('a', { href: visit.formUrl('/summary', { ...place, long, offset: to || undefined }) }, label);
  return [
    h(
      'p.title.unprinted',
      offset > 0 ? turn('Earlier questions', Math.max(0, offset - limit)) : null,
      nextOffset ? turn('More questions', nextOffset) : null,
    ),
    h('p.printed', 'The form has other questions, which are not on these pages.'),
  ];
}
