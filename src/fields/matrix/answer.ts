import type { AnswerType } from '../../engine/answer-type.ts';
import { optionLabel } from '../../engine/display.ts';
import { isBlank, isRecord } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import { optionSchema, readOption } from '../choice/answer.ts';

export const matrix: AnswerType<Record<string, string>, 'matrix'> = {
  schema: ({ rows, columns }) => ({
    type: 'object',
    properties: Object.fromEntries(
      rows.map(({ value, label }) => [value, { ...optionSchema(columns), description: label }]),
    ),
    additionalProperties: false,
  }),
  read(raw, { rows, columns }) {
    if (!isRecord(raw)) return raw;
    const sent = Object.keys(raw).filter((row) => !isBlank(raw[row]));
    const known = rows.filter(({ value }) => !isBlank(own(raw, value)));
    if (known.length < sent.length) return raw;
    const cells = known.map(({ value }) => [value, readOption(raw[value], columns)] as const);
    return cells.length ? Object.fromEntries(cells) : undefined;
  },
  check(cells, { rows }, asking) {
    const open = rows.flatMap(({ value, label = value }) => (own(cells, value) === undefined ? label : []));
    return asking?.required && open.length ? ['rows', open.join(', ')] : undefined;
  },
  display(cells, { rows, columns }) {
    const lines = rows.flatMap(({ value, label = value }) => {
      const column = own(cells, value);
      return column === undefined ? [] : `${label}: ${optionLabel(columns, column)}`;
    });
    return lines.join('\n');
  },
};
