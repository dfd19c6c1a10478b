import type { TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    boolean: object;
    consent: object;
  }
}

const files = { folder: 'boolean', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const boolean: TypeEntry<'boolean'> = {
  ...files,
  answer: answers.boolean,
  value: () => ({ kind: 'boolean' }),
  ticks: () => [true, false],
  disclosure: 'choices',
  summary: { tally: 'booleans' },
  sample: (_slot, { random }) => random() < 0.65,
  page: () => ({ style: 'extras', messages: ['yes', 'no'] }),
};

export const consent: TypeEntry<'consent'> = {
  ...files,
  answer: answers.consent,
  value: () => ({ kind: 'boolean', box: true }),
  ticks: () => [true],
  disclosure: 'choices',
  summary: { tally: 'booleans' },
  excerpt: 'untelling',
  sample: ({ required }, { random }) => required || random() < 0.7,
  page: () => ({ messages: ['yes', 'no'] }),
};
