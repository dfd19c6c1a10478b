/** Why a search found a row. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { excerptOf, tellingHits } from '../../results/search/excerpts.ts';
import { explainer, type Explained } from '../../results/search/explain.ts';
import type { Hit } from '../../results/search/search.ts';
import type { FormVisit } from '../route.ts';

/** A label and a marked excerpt, for a `dl`. */
export function hitPair(hit: Hit): Element {
  const excerpt = excerptOf(hit).map(({ text, isMarked }) => (isMarked ? h('mark', text) : text));
  const label = hit.isEarlier ? `Before an edit: ${hit.label}` : hit.label;
  return h('div.found', h('dt', { dir: 'auto' }, label), h('dd', { dir: 'auto' }, excerpt));
}

/** Gives the hits to show of a row, for the visit's search. */
export function hitReader({ services, form, query }: FormVisit): (row: Explained) => Promise<Hit[]> {
  const explain = explainer(services.store.reports, form.id, query.search);
  return async (row) => tellingHits(await explain(row));
}

/** Gives a row's hits as a list of their own, or nothing where there is no search. */
export function whyMatched(visit: FormVisit): (row: Explained) => Promise<Element | null> {
  const hitsOf = hitReader(visit);
  return async (row) => {
    const hits = await hitsOf(row);
    return hits.length > 0 ? h('dl.preview.hits', hits.map(hitPair)) : null;
  };
}
