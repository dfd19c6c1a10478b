import type { AnswerType } from '../../engine/answer-type.ts';
import { TEXT_LENGTH } from '../../engine/limits.ts';
import { readLine } from '../text/answer.ts';

/** The person cannot mend a hidden field, so a link that repeats a parameter or runs long is not an error. */
export const hidden: AnswerType<string> = {
  schema: () => ({ type: 'string' }),
  read(raw) {
    const last: unknown = Array.isArray(raw) ? raw.at(-1) : raw;
    return readLine(typeof last === 'string' ? last.slice(0, TEXT_LENGTH) : raw);
  },
  isFromLink: true,
};
