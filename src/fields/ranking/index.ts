import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    ranking: { options: Option<T>[]; shuffle?: true; max?: number };
  }
}

const files = { folder: 'ranking', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const ranking: TypeEntry<'ranking'> = {
  ...files,
  answer: answers.ranking,
  value: () => ({ kind: 'list', list: 'ranked', item: { kind: 'text', among: 'options' } }),
  disclosure: 'choices',
  summary: { tally: 'ranks' },
  sample: ({ field }, { preferred }) =>
    preferred(field.options)
      .slice(0, answers.placesOf(field))
      .map(({ value }) => value),
  page: () => ({
    hasScript: true,
    hasStyle: true,
    style: 'extras',
    messages: ['ranking.min', 'ranking.max'],
  }),
};
