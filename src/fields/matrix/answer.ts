import type { AnswerType } from '../../engine/answer-type.ts';
import { isBlank, isRecord } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { optionSchema, readOption } from '../choice/answer.ts';

export const matrix: AnswerType<Record<string, string>> = {
  schema: ({ rows = [], columns }) => ({
    type: 'object',
    properties: Object.fromEntries(
      rows.map(({ value, label }) => [value, { ...optionSchema(columns), description: label }]),
    ),
    additionalProperties: false,
  }),
  read(raw, { rows = [], columns }) {
    if (!isRecord(raw)) return raw;
    const sent = Object.keys(raw).filter((row) => !isBlank(raw[row]));
    const known = rows.filter(({ value }) => !isBlank(own(raw, value)));
    if (known.length < sent.length) return raw;
    const cells = known.map(({ value }) => [value, readOption(raw[value], columns)] as const);
    return cells.length ? Object.fromEntries(cells) : undefined;
  },
  check(cells, { rows = [] }, slot) {
    const open = rows.flatMap(({ value, label = value }) => (own(cells, value) === undefined ? label : []));
    return slot?.required && open.length ? ['rows', open.join(', ')] : undefined;
  },
};
