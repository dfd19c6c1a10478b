import type { AnswerType } from '../../engine/answer-type.ts';
import { isBlank, listOf } from '../../engine/input.ts';
import type { JsonSchema } from '../../engine/keywords.ts';
import type { FileReference } from '../../engine/submission.ts';

const REFERENCE: JsonSchema = {
  type: 'object',
  properties: {
    id: { type: 'string' },
    name: { type: 'string' },
    type: { type: 'string' },
    size: { type: 'number' },
  },
  additionalProperties: false,
};

/** A checkbox holds a reference as JSON text. */
function readReference(raw: unknown): unknown {
  try {
    return typeof raw === 'string' ? (JSON.parse(raw) ?? raw) : raw;
  } catch {
    return raw;
  }
}

/** The server swaps each reference for the store's own record before this sees it. */
export const file: AnswerType<unknown, 'file'> = {
  schema: ({ multiple, max }) => (multiple ? { type: 'array', items: REFERENCE, maxItems: max } : REFERENCE),
  read(raw, { multiple }) {
    const files = listOf(raw).flatMap((item) => (isBlank(item) ? [] : [readReference(item)]));
    return files.length > (multiple ? 0 : 1) ? files : files[0];
  },
  display: (value) => (listOf(value) as FileReference[]).map(({ name }) => name).join(', '),
  personOnly: 'choose a file',
  hasOwnFill: true,
};
