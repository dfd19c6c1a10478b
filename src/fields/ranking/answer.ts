import type { AnswerType } from '../../engine/answer-type.ts';
import type { FieldOf } from '../../engine/form.ts';
import { isBlank, listOf } from '../../engine/input.ts';
import { optionListSchema, readOption } from '../choice/answer.ts';

/** A ranking fills every place or none, so that a mean rank compares like with like. */
export function placesOf({ max = Infinity, options }: FieldOf<'ranking'>): number {
  return Math.min(max, options.length);
}

export const ranking: AnswerType<string[], 'ranking'> = {
  schema: (field) => optionListSchema(field.options, placesOf(field), placesOf(field)),
  read(raw, field) {
    const sent = listOf(raw).filter((item) => !isBlank(item));
    if (sent.length > placesOf(field)) return sent;
    return sent.length ? sent.map((item) => readOption(item, field.options)) : undefined;
  },
  // ajv counts items in a plain object, which cannot hold one called `__proto__`.
  check: (values) => (new Set(values).size < values.length ? ['invalid'] : undefined),
};
