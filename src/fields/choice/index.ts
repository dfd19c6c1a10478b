import type { Option, OptionsFrom } from '../../engine/form.ts';
import type { PageNeeds, TypeEntry, ValueShape } from '../traits.ts';
import * as answers from '../list/server-answer.ts';
import { LIST_PAGE, sampleValues } from '../list/traits.ts';
import { MOST_RADIOS } from './most-radios.ts';

interface ChoiceKeys<T> {
  options: Option<T>[];
  optionsFrom?: OptionsFrom<T>;
  other?: true;
  shuffle?: true;
  display?: 'radios' | 'dropdown' | 'search';
}

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    select: ChoiceKeys<T>;
    multiselect: ChoiceKeys<T> & { min?: number; max?: number };
  }
}

const files = { folder: 'choice', define: () => import('./define.ts'), render: () => import('./render.ts') };

function optionValues({ options }: ChoiceKeys<string>): string[] {
  return options.map(({ value }) => value);
}

/** A file's options are too many to list, so whatever would list them takes the answer as text. */
function oneValue({ optionsFrom }: ChoiceKeys<unknown>): ValueShape {
  return optionsFrom ? { kind: 'text', numeric: true } : { kind: 'text', among: 'options' };
}

function ticks(field: ChoiceKeys<string>): string[] | undefined {
  return field.optionsFrom ? undefined : optionValues(field);
}

function searchNeeds({ optionsFrom, display }: ChoiceKeys<unknown>): PageNeeds | undefined {
  if (optionsFrom) return LIST_PAGE;
  return display === 'search'
    ? { feature: 'search', messages: ['typeToSearch', 'matches', 'noMatches'] }
    : undefined;
}

export const select: TypeEntry<'select'> = {
  ...files,
  answer: answers.select,
  value: oneValue,
  ticks,
  disclosure: 'choices',
  summary: { tally: 'options' },
  sample(slot, sampler) {
    const { field, hiddenOptions } = slot;
    if (field.optionsFrom) return sampleValues(slot, sampler, 1)[0];
    return sampler.preferred(field.options, hiddenOptions)[0]!.value;
  },
  page: (field) => searchNeeds(field) ?? (field.options.length > MOST_RADIOS ? { style: 'extras' } : {}),
};

export const multiselect: TypeEntry<'multiselect'> = {
  ...files,
  answer: answers.multiselect,
  value: (field) => ({ kind: 'list', list: 'ticked', item: oneValue(field) }),
  ticks,
  disclosure: 'choices',
  summary: { tally: 'options', note: 'several choices allowed' },
  sample(slot, sampler) {
    const { field, hiddenOptions } = slot;
    const { preferred, between } = sampler;
    const least = Math.max(field.min ?? 1, 1);
    if (field.optionsFrom) {
      const values = sampleValues(slot, sampler, between(least, Math.min(field.max ?? Infinity, least + 2)));
      return values.length > 0 ? values : undefined;
    }
    const options = preferred(field.options, hiddenOptions);
    if (options[0]!.exclusive && least === 1) return [options[0]!.value];
    const wanted = between(least, Math.min(field.max ?? Infinity, least + 2));
    const chosen = options.filter((option) => !option.exclusive).slice(0, wanted);
    return optionValues({ options: field.options.filter((option) => chosen.includes(option)) });
  },
  page(field) {
    const needs = searchNeeds(field);
    const messages = needs ? [...needs.messages!, 'remove' as const] : [];
    if (field.options.some(({ exclusive }) => exclusive)) messages.push('exclusive');
    return { ...needs, messages };
  },
};
