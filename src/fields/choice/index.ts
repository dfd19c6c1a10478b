import type { Option } from '../../engine/form.ts';
import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';
import { MOST_RADIOS } from './most-radios.ts';

interface ChoiceKeys<T> {
  options: Option<T>[];
  other?: true;
  shuffle?: true;
  display?: 'radios' | 'dropdown';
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

export const select: TypeEntry<'select'> = {
  ...files,
  answer: answers.select,
  value: () => ({ kind: 'text', among: 'options' }),
  ticks: optionValues,
  disclosure: 'choices',
  summary: { tally: 'options' },
  sample: ({ field, hiddenOptions }, { preferred }) => preferred(field.options, hiddenOptions)[0]!.value,
  page: ({ options }) => (options.length > MOST_RADIOS ? { style: 'extras' } : {}),
};

export const multiselect: TypeEntry<'multiselect'> = {
  ...files,
  answer: answers.multiselect,
  value: () => ({ kind: 'list', list: 'ticked', item: { kind: 'text', among: 'options' } }),
  ticks: optionValues,
  disclosure: 'choices',
  summary: { tally: 'options', note: 'several choices allowed' },
  sample({ field, hiddenOptions }, { preferred, between }) {
    const least = Math.max(field.min ?? 1, 1);
    const options = preferred(field.options, hiddenOptions);
    if (options[0]!.exclusive && least === 1) return [options[0]!.value];
    const wanted = between(least, Math.min(field.max ?? Infinity, least + 2));
    const chosen = options.filter((option) => !option.exclusive).slice(0, wanted);
    return optionValues({ options: field.options.filter((option) => chosen.includes(option)) });
  },
  page: ({ options }) => ({ messages: options.some(({ exclusive }) => exclusive) ? ['exclusive'] : [] }),
};
