import type { Rule } from '../../engine/expression.ts';
import type { NumberFormat } from '../number/format/show.ts';
import type { TypeEntry } from '../traits.ts';
import * as answers from './format/answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    calculated: { value: Rule; display?: 'hidden'; format?: NumberFormat };
  }
}

export const calculated: TypeEntry<'calculated'> = {
  folder: 'calculated',
  define: () => import('./define.ts'),
  render: () => import('./render.ts'),
  answer: answers.calculated,
  percentOf: 1,
  disclosure: 'computed',
  summary: { tally: 'any' },
  page: ({ format }) => ({
    feature: 'piping',
    style: 'extras',
    messages: ['yes', 'no'],
    answerFolder: format && 'calculated/format',
  }),
};
