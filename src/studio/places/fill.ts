/** How full the form, each option and each quota is. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { Pool } from '../../engine/claims.ts';
import { counted } from '../../i18n/counted.ts';
import type { Fill, Places } from '../../store/places/read.ts';
import type { FormVisit } from '../route.ts';
import { count, figures } from '../widgets.ts';
import { fillBar, isFull, type PoolNames } from './pools.ts';
import { poolQuery } from './view.ts';

function remainder({ taken, limit }: Fill): Element {
  if (taken > limit) return h('strong.over', `${count(taken - limit)} over`);
  return taken === limit ? h('strong', 'Full') : h('span', `${count(limit - taken)} left`);
}

function formFill(fill: Fill): Element {
  const { taken, limit, waiting } = fill;
  const pairs = {
    'Places taken': h('span', count(taken), h('small', ` of ${count(limit)}`)),
    ...(taken > limit
      ? { 'Over the limit': h('span.over', count(taken - limit)) }
      : { Left: count(limit - taken) }),
    ...(waiting > 0 && { 'Responses waiting': count(waiting) }),
  };
  return h('section.card.whole', h('h2', 'The whole form'), figures('dl', pairs), fillBar(fill));
}

function poolRow(
  visit: FormVisit,
  label: string,
  pool: Pool,
  fill: Fill,
  chosen: Pool,
  note?: Child,
): Element {
  const isChosen = pool.kind === chosen.kind && pool.name === chosen.name && pool.value === chosen.value;
  const href = `${visit.formUrl('/places', poolQuery(pool))}#people`;
  const waiting = fill.waiting > 0 ? ` · ${count(fill.waiting)} waiting` : null;
  return h(
    'li',
    h('a', { href, dir: 'auto', ariaCurrent: isChosen ? 'true' : undefined }, label),
    h('span.numbers', `${count(fill.taken)} of ${count(fill.limit)} · `, remainder(fill), waiting),
    fillBar(fill),
    note,
  );
}

export function fillCards(visit: FormVisit, places: Places, names: PoolNames, chosen: Pool): Element {
  const card = (title: string, rows: Element[]): Element =>
    h('section.card', h('h2', { dir: 'auto' }, title), h('ul.pools', rows));
  const questions = [...Map.groupBy(places.options, ({ field }) => field)].map(([name, options]) =>
    card(
      names.question(name),
      options.map(({ value, ...fill }) =>
        poolRow(visit, names.option(name, value), { kind: 'option', name, value }, fill, chosen),
      ),
    ),
  );
  const rules = new Map(visit.form.definition.quotas?.map(({ key, when }) => [key, when.source]));
  const quotas = places.quotas.map(({ key, ...fill }) =>
    poolRow(visit, key, { kind: 'quota', name: key }, fill, chosen, h('code.muted', rules.get(key))),
  );
  return h(
    'div.fills',
    places.limit && formFill(places.limit),
    questions,
    quotas.length > 0 ? card('Quotas', quotas) : null,
  );
}

/** One line for the form's card. `link` makes it lead to the tab. */
export function cardFill({ limit, options, quotas }: Places, link: (words: string) => Child): Child {
  const line = (words: string, bar?: Element): Element => h('div.card-fill', h('p', link(words)), bar);
  if (limit) return line(`${count(limit.taken)} of ${counted(limit.limit, 'place')} taken`, fillBar(limit));
  const [noun, fills] = options.length > 0 ? ['option', options] : ['quota', quotas];
  return fills.length > 0
    ? line(`${count(fills.filter(isFull).length)} of ${counted(fills.length, noun)} full`)
    : null;
}
