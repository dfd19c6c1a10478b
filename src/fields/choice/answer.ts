import type { AnswerType } from '../../engine/answer-type.ts';
import type { Option } from '../../engine/form.ts';
import { isBlank, listOf } from '../../engine/input.ts';
import type { JsonSchema } from '../../engine/keywords.ts';

export function optionSchema(options: Option[] = []): JsonSchema {
  return { type: 'string', enum: options.map((option) => option.value) };
}

/** Takes `5` for `"5"`, and other letter case or stray spaces where only one option can be meant. */
export function readOption(raw: unknown, options: Option[] = []): unknown {
  if (typeof raw === 'object' || options.some((option) => option.value === raw)) return raw;
  // Cut first, because normalising a long run of accents takes quadratic time.
  const fold = (value: string): string => value.trim().slice(0, 999).normalize().toLowerCase();
  const text = (raw as string | number | boolean).toString();
  const wanted = fold(text);
  const matches = options.filter((option) => fold(option.value) === wanted);
  return matches.length === 1 ? matches[0]!.value : text;
}

export const select: AnswerType<string> = {
  schema: (field) => optionSchema(field.options),
  read: (raw, field) => readOption(raw, field.options),
  check: (value, _field, slot) => (slot?.hiddenOptions?.includes(value) ? ['option'] : undefined),
};

export const multiselect: AnswerType<string[]> = {
  schema: ({ options, min, max }) => ({
    type: 'array',
    items: optionSchema(options),
    uniqueItems: true,
    minItems: min as number,
    maxItems: max as number,
  }),
  read(raw, { options = [] }) {
    const all = listOf(raw);
    // The author's order, whatever order a caller lists them in.
    const exact = options
      .filter((option) => all.length <= options.length && all.includes(option.value))
      .map((option) => option.value);
    if (exact[0] && exact.length === all.length) return exact;
    const sent = [...new Set(all)].filter((item) => !isBlank(item));
    if (sent.length > options.length) return sent;
    const place = (value: unknown): number => options.findIndex((option) => option.value === value);
    const chosen = [...new Set(sent.map((item) => readOption(item, options)))];
    return chosen.length ? chosen.sort((a, b) => place(a) - place(b)) : undefined;
  },
  check(values, { options = [] }, slot) {
    if (values.some((value) => slot?.hiddenOptions?.includes(value))) return ['option'];
    const alone = options.find((option) => option.exclusive && values.includes(option.value));
    return alone && values.length > 1 ? ['exclusive', alone.label ?? alone.value] : undefined;
  },
};
