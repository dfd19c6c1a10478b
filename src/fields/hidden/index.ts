import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    hidden: object;
  }
}

const files = { folder: 'hidden', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const hidden: TypeEntry<'hidden'> = {
  ...files,
  answer: answers.hidden,
  value: () => ({ kind: 'text', numeric: true }),
  disclosure: 'words',
  summary: { tally: 'tags' },
  excerpt: 'untelling',
  sample: ({ field }, { between, number }) =>
    field.unique ? `sample-${number}` : (field.default ?? `sample-${between(1, 3)}`),
};
