import type { FieldOf } from '../../engine/form.ts';
import type { Slot } from '../../engine/verdict.ts';
import type { Sampler, TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';
import { withDottedDates } from './dotted.ts';
import { momentWording } from './wording.ts';

/** ISO text, as answers are. */
interface MomentKeys {
  min?: string;
  max?: string;
}

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    date: MomentKeys;
    time: MomentKeys;
    datetime: MomentKeys;
  }
}

const files = { folder: 'date', define: () => import('./define.ts'), render: () => import('./render.ts') };

const shared = { ...files, wording: momentWording, page: () => ({ hasScript: true }) as const };

const DAY_MS = 24 * 60 * 60 * 1000;

/** Within the field's bounds, which `zone` makes into instants; else near the submission. */
function sampleInstant(
  { field, scope }: Slot<FieldOf<'date' | 'datetime'>>,
  sampler: Sampler,
  zone = '',
): string {
  const [min, max] = [field.min, field.max].map((bound) => (bound ? Date.parse(bound + zone) : undefined));
  const isBirthday = field.autocomplete === 'bday' || /birth|^born|^dob$/i.test(field.key);
  // A rule about age needs decades.
  const reach = (isBirthday || (sampler.isStuck && sampler.random() < 0.5) ? 25_000 : 60) * DAY_MS;
  const low = min ?? Math.min(max ?? Infinity, scope.now) - reach;
  const high = max ?? Math.max(low, scope.now) + (isBirthday ? 0 : 60 * DAY_MS);
  return new Date(sampler.between(low, high)).toISOString();
}

export const date: TypeEntry<'date'> = {
  ...shared,
  answer: withDottedDates(answers.date),
  otherRules: [answers.SHORT_YEAR],
  value: () => ({ kind: 'date' }),
  summary: { tally: 'days' },
  sample: (slot, sampler) => sampleInstant(slot, sampler).slice(0, 10),
};

export const time: TypeEntry<'time'> = {
  ...shared,
  answer: answers.time,
  value: () => ({ kind: 'time' }),
  summary: { tally: 'clock' },
  sample({ field: { min, max } }, { between }) {
    const at = (clock: string): number => Date.parse(`1970-01-01T${clock}Z`);
    const low = at(min ?? (max && max < '09:00' ? '00:00' : '08:00'));
    const high = at(max ?? (min && min > '17:00' ? '23:59' : '18:00'));
    return new Date(between(low, high)).toISOString().slice(11, 16);
  },
};

export const datetime: TypeEntry<'datetime'> = {
  ...shared,
  answer: withDottedDates(answers.datetime),
  otherRules: [answers.SHORT_YEAR],
  value: () => ({ kind: 'datetime' }),
  summary: { tally: 'days' },
  sample: (slot, sampler) => sampleInstant(slot, sampler, 'Z').slice(0, 16),
};
