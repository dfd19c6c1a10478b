import type { TypeEntry } from '../traits.ts';
import * as answers from './format/answer.ts';
import type { NumberFormat } from './format/show.ts';
import { numberWording } from './wording.ts';

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    number: { min?: number; max?: number; step?: number; format?: NumberFormat };
  }
}

const files = { folder: 'number', define: () => import('./define.ts'), render: () => import('./render.ts') };

export const number: TypeEntry<'number'> = {
  ...files,
  answer: answers.number,
  wording: numberWording,
  value: () => ({ kind: 'number' }),
  percentOf: 100,
  disclosure: 'amounts',
  summary: { tally: 'numbers' },
  page: ({ format }) => (format ? { part: 'format', answerFolder: 'number/format', hasStyle: true } : {}),
  sample({ field: { min, max, step, unique } }, { random }) {
    const low = min ?? (max !== undefined && max <= 0 ? max - 100 : 0);
    const span = max === undefined ? (unique ? 1e8 : 100) * (step ?? 1) : max - low;
    const unit = step ?? (span > 1 ? 1 : span / 100 || 1);
    // Two draws multiplied lean low, as counts and amounts do.
    const steps = Math.round(Math.sqrt(random()) * random() * Math.floor(span / unit));
    const firstStep = min === undefined ? Math.ceil(low / unit) : 0;
    return Number(((firstStep + steps) * unit + (min ?? 0)).toPrecision(15));
  },
};
