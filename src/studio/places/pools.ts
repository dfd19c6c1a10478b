/** What a form counts, in its owner's words. */
import type { Element } from 'hast';
import { h } from 'hastscript';
import { namedFields, placeRulesOf, type Pool } from '../../engine/claims.ts';
import { placeOf, type Definition, type Field } from '../../engine/form.ts';
import { PIPE } from '../../engine/pipe.ts';
import { hasPlaces } from '../../engine/vacancies.ts';
import { localise } from '../../i18n/localise.ts';
import type { Fill } from '../../store/places/read.ts';

export function hasPlacesTab(definition: Definition): boolean {
  return hasPlaces(definition) || !!definition.quotas?.length;
}

export function placesTabName(definition: Definition): string {
  if (!definition.quotas?.length) return 'Places';
  return hasPlaces(definition) ? 'Places and quotas' : 'Quotas';
}

/** The names of the questions that have an option with a `capacity`. */
export function cappedQuestions(definition: Definition): string[] {
  const fields = placeRulesOf(definition)?.claims.fields ?? [];
  return fields.filter(({ kind }) => kind === 'option').map(({ name }) => name);
}

export interface PoolNames {
  question(name: string): string;
  option(name: string, value: string): string;
  /** Such as “When? Morning”, or the quota “young”. */
  pool(pool: Pool): string;
}

export function namesIn(definition: Definition): PoolNames {
  const { pages } = localise(definition).form;
  const fields = new Map<string, Field>(namedFields(pages.flatMap((page) => page.fields)));
  const question = (name: string): string => {
    const label = (fields.get(name)?.label || name).replace(PIPE, '…');
    return name.includes('.') ? `${label} (${name.slice(0, name.lastIndexOf('.'))})` : label;
  };
  const option = (name: string, value: string): string => {
    const options = fields.get(name)?.options ?? [];
    return (options[placeOf(options, value)]?.label ?? value).replace(PIPE, '…');
  };
  const pool = ({ kind, name, value }: Pool): string => {
    if (kind === 'form') return 'the form';
    return kind === 'quota' ? `the quota “${name}”` : `“${option(name, value)}” in “${question(name)}”`;
  };
  return { question, option, pool };
}

export function isFull({ taken, limit }: Fill): boolean {
  return taken >= limit;
}

/** The numbers stand beside it in words. */
export function fillBar(fill: Fill): Element {
  const { taken, limit } = fill;
  const dataState = taken > limit ? 'over' : isFull(fill) ? 'full' : undefined;
  return h('progress.fill', {
    value: limit > 0 ? Math.min(taken, limit) : 1,
    max: limit || 1,
    dataState,
    ariaHidden: 'true',
  });
}
