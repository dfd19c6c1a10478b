import type { Traits, TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';
import { pointsOf } from './points.ts';

interface ScaleKeys<T> {
  min: number;
  max: number;
  /** Between two points, where that is not 1. Both ends are multiples of it. */
  step?: number;
  minLabel?: T;
  maxLabel?: T;
  display?: 'radios' | 'dropdown' | 'emoji' | 'stars' | 'slider';
}

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    scale: ScaleKeys<T>;
    satisfaction: ScaleKeys<T>;
    nps: ScaleKeys<T>;
  }
}

const files = { folder: 'scale', define: () => import('./define.ts'), render: () => import('./render.ts') };

const shared: Traits<'scale' | 'satisfaction' | 'nps'> = {
  answer: answers.scale,
  // A faulty definition may have its ends the wrong way round.
  value: ({ min, max }) => ({ kind: 'number', range: min < max ? [min, max] : undefined }),
  ticks: pointsOf,
  ends: ({ min, max, minLabel, maxLabel }) =>
    [
      { value: String(min), label: minLabel },
      { value: String(max), label: maxLabel },
    ].filter(({ label }) => label),
  disclosure: 'choices',
  summary: { tally: 'numbers' },
  sample: ({ field: { min, max, step = 1 } }, { rating }) => rating(min / step, max / step) * step,
  page: () => ({ hasStyle: true }),
};

/** The theme itself lays out this many points, if their ends have no labels. */
const MOST_PLAIN_POINTS = 7;

export const scale: TypeEntry<'scale'> = {
  ...files,
  ...shared,
  wording: ({ step = 1 }, { locale }, [code]) =>
    code === 'invalid' && step > 1 ? { name: 'step', limit: step.toLocaleString(locale) } : {},
  page({ min, max, minLabel, maxLabel, display }) {
    if (display === 'stars') return { part: display, hasStyle: true, messages: ['stars'] };
    if (display === 'slider') return { part: display, hasStyle: true, hasScript: true };
    const isPlain = (minLabel ?? maxLabel) === undefined && max - min < MOST_PLAIN_POINTS;
    return { hasStyle: !isPlain };
  },
};

export const satisfaction: TypeEntry<'satisfaction'> = { ...files, ...shared };

export const nps: TypeEntry<'nps'> = {
  ...files,
  ...shared,
  bands: [
    { name: 'detractor', from: 0, to: 6 },
    { name: 'passive', from: 7, to: 8 },
    { name: 'promoter', from: 9, to: 10 },
  ],
  summary: { tally: 'promoters' },
  sample: (_slot, { rating }) => Math.min(10, rating(1, 11)),
};
