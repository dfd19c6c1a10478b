import type { AnswerType } from '../../engine/answer-type.ts';
import { placeOf, type Option } from '../../engine/form.ts';
import { isBlank, listOf } from '../../engine/input.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import { OPTION_RULES } from '../../engine/uses.ts';

export function optionSchema(options: Option[]): JsonSchema {
  return { type: 'string', enum: options.map((option) => option.value) };
}

export function optionListSchema(options: Option[], minItems?: number, maxItems?: number): JsonSchema {
  return { type: 'array', items: optionSchema(options), uniqueItems: true, minItems, maxItems };
}

/** Cut first, because normalising a long run of accents takes quadratic time. */
function fold(value: string): string {
  return value.trim().slice(0, 999).normalize().toLowerCase();
}

const spellings = new WeakMap<Option[], Map<string, string | undefined>>();

/** Each value by its folded spelling. One that two options share leads to neither. */
function spellingsOf(options: Option[]): Map<string, string | undefined> {
  let known = spellings.get(options);
  if (!known) {
    known = new Map();
    spellings.set(options, known);
    for (const { value } of options) known.set(fold(value), known.has(fold(value)) ? undefined : value);
  }
  return known;
}

/** Takes `5` for `"5"`, and other letter case or stray spaces where only one option can be meant. */
export function readOption(raw: unknown, options: Option[]): unknown {
  if (typeof raw === 'object' || placeOf(options, raw) >= 0) return raw;
  const text = (raw as string | number | boolean).toString();
  return spellingsOf(options).get(fold(text)) ?? text;
}

export const select: AnswerType<string, 'select'> = {
  schema: (field) => optionSchema(field.options),
  read: (raw, field) => readOption(raw, field.options),
  check: (value, _field, asking) =>
    OPTION_RULES && asking?.hiddenOptions?.includes(value) ? ['option'] : undefined,
};

export const multiselect: AnswerType<string[], 'multiselect'> = {
  schema: ({ options, min, max }) => optionListSchema(options, min, max),
  read(raw, { options }) {
    const chosen = new Set<unknown>();
    for (const item of listOf(raw)) if (!isBlank(item)) chosen.add(readOption(item, options));
    if (!chosen.size) return undefined;
    // The author's order, whatever order a caller lists them in.
    const known = options.filter(({ value }) => chosen.has(value)).map(({ value }) => value);
    return known.length === chosen.size ? known : [...chosen];
  },
  check(values, { options }, asking) {
    if (!OPTION_RULES) return undefined;
    const chosen = new Set(values);
    if (asking?.hiddenOptions?.some((value) => chosen.has(value))) return ['option'];
    const alone = options.find((option) => option.exclusive && chosen.has(option.value));
    return alone && values.length > 1 ? ['exclusive', alone.label ?? alone.value] : undefined;
  },
};
