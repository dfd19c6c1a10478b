import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    assign: { options: Option<T>[] };
  }
}

export const assign: TypeEntry<'assign'> = {
  folder: 'assign',
  define: () => import('./define.ts'),
  render: () => import('./render.ts'),
  answer: answers.assign,
  value: () => ({ kind: 'text', among: 'options' }),
  disclosure: 'choices',
  summary: { tally: 'options', note: 'assigned at random' },
  excerpt: 'untelling',
  sample: ({ field: { options } }, { between }) => options[between(0, options.length - 1)]!.value,
};
