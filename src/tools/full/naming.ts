import { isRecord, type Input } from '../../engine/input.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import { nearest } from '../../engine/unknown-keys.ts';
import { isRepeatSlot, type RepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';

/** A field, or one row of a matrix. */
export interface Target {
  slot: Slot;
  row?: string;
}

const MOST_LISTED = 20;

export const FIELD: JsonSchema = {
  type: 'string',
  description: 'A field’s key, or a qualified name such as guests[1].name. Indexes start at 0.',
};

/** A tool's `inputSchema`, from its required and its optional arguments. */
export function argumentsSchema(
  properties: Record<string, JsonSchema>,
  optional: Record<string, JsonSchema> = {},
): () => JsonSchema {
  return () => ({
    type: 'object',
    properties: { ...properties, ...optional },
    required: Object.keys(properties),
  });
}

export function shortList(names: string[]): string {
  return names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ', …' : '');
}

/** Models also write `guests.1.name`. */
export function withBrackets(name: string): string {
  return name.trim().replace(/\.(\d+)(?=\.|$)/g, '[$1]');
}

function matrixRow({ slots }: Verdict, name: string): Target | undefined {
  for (const slot of slots.values()) {
    const { rows } = slot.field;
    if (!rows || !name.startsWith(`${slot.path}.`)) continue;
    const row = name.slice(slot.path.length + 1);
    const values = rows.map(({ value }) => value);
    if (values.includes(row)) return { slot, row };
    throw new Error(`“${slot.path}” has no row “${row}”. Its rows are: ${shortList(values)}.`);
  }
  return undefined;
}

function whyMissing({ slots }: Verdict, name: string): string {
  const bare = name.replace(/.*\./, '');
  for (const { path, field, instances } of slots.values()) {
    const index = name.startsWith(`${path}[`) ? parseInt(name.slice(path.length + 1)) : NaN;
    const isMember = field.fields?.some(({ key }) => key === bare);
    if (instances && (index >= instances.length || (instances.length === 0 && isMember))) {
      return `“${path}” has ${instances.length} instances, so there is no “${name}” yet. Use add_repeatable_instance.`;
    }
  }
  const guess = nearest(name.slice(0, 80), [...slots.keys()]);
  return `The form has no field “${name}”. ${guess ? `Did you mean “${guess}”?` : 'describe_form lists the keys.'}`;
}

/** Throws what a model needs to correct its call. A key or qualified name wins over a bare name. */
export function findTarget(verdict: Verdict, given: unknown): Target {
  if (typeof given !== 'string' || !given.trim())
    throw new Error('Pass `field`, the key of a field, as text.');
  const name = withBrackets(given);
  const slot = verdict.slots.get(name);
  const exact = slot ? { slot } : matrixRow(verdict, given.trim());
  if (exact) return exact;
  const ending = `.${name.toLowerCase()}`;
  const candidates = [...verdict.slots.values()].filter(({ path }) =>
    [path, path.replace(/\[\d+]/g, '')].some((each) => `.${each.toLowerCase()}`.endsWith(ending)),
  );
  if (candidates.length > 1)
    throw new Error(`“${name}” is ambiguous. Name one of: ${shortList(candidates.map(({ path }) => path))}.`);
  if (candidates.length === 0) throw new Error(whyMissing(verdict, name));
  return { slot: candidates[0]! };
}

export function findRepeat(verdict: Verdict, given: unknown): RepeatSlot {
  const { slot } = findTarget(verdict, given);
  if (isRepeatSlot(slot)) return slot;
  const repeats = [...verdict.slots.values()].flatMap(({ instances, path }) => (instances ? path : []));
  throw new Error(
    `“${slot.path}” is not a repeat. ${repeats.length > 0 ? `These are: ${shortList(repeats)}.` : 'This form has none.'}`,
  );
}

/** `[{ field, value }]`, or the plain object that a model may send instead. */
export function namedValues(values: unknown): Input[] {
  if (isRecord(values)) return Object.entries(values).map(([field, value]) => ({ field, value }));
  if (Array.isArray(values) && values.every(isRecord)) return values;
  throw new Error('Pass `values` as a list of { field, value }.');
}
