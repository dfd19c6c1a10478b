import type { Field, FieldType, Option } from '../engine/form.ts';
import type { Answer, FileReference } from '../engine/submission.ts';
import type { Slot } from '../engine/verdict.ts';
import { placesOf } from '../fields/ranking/answer.ts';
import { textMatching } from './pattern.ts';
import { between, seededRandom, type Random } from './random.ts';

/** What the answers of one sample share. */
export interface Sample {
  random: Random;
  /** From 1. */
  number: number;
  /** From 0 to 1. Ratings follow it, so that those of one sample agree as a person's would. */
  mood: number;
  /** Ordinary answers broke a rule, so rarer ones are worth a try. */
  isStuck?: boolean;
  /** The stored file that stands in for an upload. */
  fileFor(field: Field): FileReference;
}

type Invent = (slot: Slot, sample: Sample) => Answer | undefined;

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const appeals = new WeakMap<Option, number>();

/** Some options are always more popular than others, so that a chart has a shape. */
function appealOf(option: Option): number {
  if (!appeals.has(option)) {
    const isRare = option.exclusive ?? option.value === 'other';
    appeals.set(option, isRare ? 0.15 : 0.25 + seededRandom(option.value)());
  }
  return appeals.get(option)!;
}

/** The options on offer, as one sample prefers them. */
function preferred({ field, hiddenOptions }: Slot, { random }: Sample): Option[] {
  return field
    .options!.filter(({ value }) => !hiddenOptions?.includes(value))
    .map((option) => ({ option, draw: Math.log(random()) / appealOf(option) }))
    .sort((a, b) => b.draw - a.draw)
    .map(({ option }) => option);
}

function rating({ random, mood }: Sample, low: number, high: number): number {
  return Math.max(low, Math.min(high, Math.round(low + (mood + (random() - 0.5) * 0.5) * (high - low))));
}

const text: Invent = ({ field: { pattern, minLength = 0, maxLength } }, { random, number }) =>
  pattern
    ? textMatching(pattern, random, minLength + 6)
    : `Sample answer ${number}`.padEnd(minLength, '.').slice(0, maxLength).replace(/ $/, '.');

const scale: Invent = ({ field }, sample) => rating(sample, field.min as number, field.max as number);

const number: Invent = ({ field }, { random }) => {
  const { min, max, step } = field as { min?: number; max?: number; step?: number };
  const low = min ?? (max !== undefined && max <= 0 ? max - 100 : 0);
  const span = max === undefined ? 100 * (step ?? 1) : max - low;
  const unit = step ?? (span > 1 ? 1 : span / 100 || 1);
  // Two draws multiplied lean low, as counts and amounts do.
  const steps = Math.round(Math.sqrt(random()) * random() * Math.floor(span / unit));
  return Number(
    ((Math.ceil((min === undefined ? low : 0) / unit) + steps) * unit + (min ?? 0)).toPrecision(15),
  );
};

/** Within the field's bounds, which `complete` makes into instants; else near the submission. */
function instant(
  { field, scope }: Slot,
  { random, isStuck }: Sample,
  complete: (bound: string) => string,
): string {
  const [min, max] = [field.min, field.max].map((bound) =>
    bound ? Date.parse(complete(String(bound))) : undefined,
  );
  const isBirthday = field.autocomplete === 'bday' || /birth|^born|^dob$/i.test(field.key);
  // A rule about age needs decades.
  const reach = (isBirthday || (isStuck && random() < 0.5) ? 25_000 : 60) * DAY_MS;
  const low = min ?? Math.min(max ?? Infinity, scope.now) - reach;
  const high = max ?? Math.max(low, scope.now) + (isBirthday ? 0 : 60 * DAY_MS);
  return new Date(between(random, low, high)).toISOString();
}

const time: Invent = ({ field: { min, max } }, { random }) => {
  const at = (clock: string | number): number => Date.parse(`1970-01-01T${clock}Z`);
  const low = at(min ?? (max && max < '09:00' ? '00:00' : '08:00'));
  const high = at(max ?? (min && min > '17:00' ? '23:59' : '18:00'));
  return new Date(between(random, low, high)).toISOString().slice(11, 16);
};

const multiselect: Invent = (slot, sample) => {
  const { min = 1, max = Infinity } = slot.field as { min?: number; max?: number };
  const options = preferred(slot, sample);
  if (options[0]!.exclusive && min <= 1) return [options[0]!.value];
  const least = Math.max(min, 1);
  const wanted = between(sample.random, least, Math.min(max, least + 2));
  const chosen = options.filter((option) => !option.exclusive).slice(0, wanted);
  return slot.field.options!.filter((option) => chosen.includes(option)).map(({ value }) => value);
};

/** No sample looks like a person: addresses and numbers are from the ranges that are kept for examples. */
export const INVENTORS: Record<FieldType, Invent | undefined> = {
  text,
  textarea: text,
  email: (_slot, sample) => `sample${sample.number}@example.com`,
  url: (_slot, sample) => `https://example.com/sample/${sample.number}`,
  tel: (_slot, { random }) => `+1 202 555 01${between(random, 10, 99)}`,
  number,
  scale,
  satisfaction: scale,
  nps: (_slot, sample) => Math.min(10, rating(sample, 1, 11)),
  select: (slot, sample) => preferred(slot, sample)[0]!.value,
  multiselect,
  boolean: (_slot, { random }) => random() < 0.65,
  consent: ({ required }, { random }) => required || random() < 0.7,
  date: (slot, sample) => instant(slot, sample, (day) => day).slice(0, 10),
  time,
  datetime: (slot, sample) => instant(slot, sample, (local) => `${local}Z`).slice(0, 16),
  matrix: ({ field: { rows, columns } }, sample) =>
    Object.fromEntries(
      rows!.map((row) => {
        const leaning = { ...sample, mood: sample.mood + (appealOf(row) - 0.9) / 2 };
        return [row.value, columns![rating(leaning, 0, columns!.length - 1)]!.value];
      }),
    ),
  ranking: (slot, sample) =>
    preferred(slot, sample)
      .slice(0, placesOf(slot.field))
      .map(({ value }) => value),
  file: ({ field }, sample) => (field.multiple ? [sample.fileFor(field)] : sample.fileFor(field)),
  hidden: ({ field }, { random }) => field.default ?? `sample-${between(random, 1, 3)}`,
  calculated: undefined,
  repeat: undefined,
  note: undefined,
  group: undefined,
};
