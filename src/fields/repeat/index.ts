import { listOf } from '../../engine/input.ts';
import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    repeat: {
      fields: Field<T>[];
      min: number;
      max: number;
      /** What one instance is called, such as "Guest". */
      itemLabel?: T;
      checks?: Check<T>[];
      /** A rule in it reads `index()`, so a blank instance keeps its place before a filled one. */
      isIndexed?: true;
    };
  }
}

const files = { folder: 'repeat', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const repeat: TypeEntry<'repeat'> = {
  ...files,
  answer: answers.repeat,
  value: () => ({ kind: 'list', item: { kind: 'instance' } }),
  disclosure: 'amounts',
  summary: { tally: 'numbers', measure: (instances) => listOf(instances).length, note: 'number of entries' },
  sample: ({ field: { min, max } }, { between }) =>
    Array.from({ length: between(min, Math.min(max, min + 2)) }, () => ({})),
  page: () => ({ feature: 'repeats', style: 'groups', messages: ['entry', 'add', 'addFirst'] }),
};
