import type { Option } from '../engine/form.ts';
import type { Sampler } from '../fields/traits.ts';
import { textMatching } from './pattern.ts';
import { between, seededRandom } from './random.ts';

/** What the answers of one sample share. */
export interface Sample extends Pick<Sampler, 'random' | 'number' | 'isStuck' | 'fileFor'> {
  /** From 0 to 1. Ratings follow it. */
  mood: number;
}

/** Some options are always more popular than others, so that a chart has a shape. */
function appealOf(option: Option): number {
  const isRare = option.exclusive ?? option.value === 'other';
  return isRare ? 0.15 : 0.25 + seededRandom(option.value)();
}

/** What each type makes up its answer with. */
export function samplerOf(sample: Sample): Sampler {
  const { random, mood } = sample;
  return {
    ...sample,
    between: (low, high) => between(random, low, high),
    matching: (pattern, length) => textMatching(pattern, random, length),
    rating(low, high, subject) {
      const leaning = subject ? mood + (appealOf(subject) - 0.9) / 2 : mood;
      const point = Math.round(low + (leaning + (random() - 0.5) * 0.5) * (high - low));
      return Math.max(low, Math.min(high, point));
    },
    preferred: (options, hidden) =>
      options
        .filter(({ value }) => !hidden?.includes(value))
        .map((option) => ({ option, draw: Math.log(random()) / appealOf(option) }))
        .sort((a, b) => b.draw - a.draw)
        .map(({ option }) => option),
  };
}
