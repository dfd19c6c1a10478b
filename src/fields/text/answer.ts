import type { AnswerType } from '../../engine/answer-type.ts';
import type { BrokenRule } from '../../engine/faults.ts';
import { TEXT_LENGTH, TEXTAREA_LENGTH } from '../../engine/limits.ts';

/** Nearly every answer has nothing to replace, and one search is cheaper than three. */
function isClean(raw: unknown): boolean {
  return typeof raw !== 'string' || !/[\0\r\n\ud800-\udfff]/.test(raw);
}

/** NUL and lone surrogates go: no page or database can hold them. */
function readLines(raw: unknown): unknown {
  return isClean(raw)
    ? raw
    : (raw as string).replace(/\r\n?/g, '\n').replace(/[\0\p{Cs}]/gu, '') || undefined;
}

/** A one-line control cannot hold a line end, so no channel stores one. */
export function readLine(raw: unknown): unknown {
  const value = isClean(raw) ? raw : (readLines(raw) as string | undefined)?.replace(/\n/g, ' ');
  return typeof value === 'string' ? value.trim() || undefined : value;
}

function checkLength(value: string, limit: number): BrokenRule | undefined {
  return value.length > limit && Array.from(value).length > limit ? ['maxLength', limit] : undefined;
}

function freeText(
  read: (raw: unknown) => unknown,
  usualLength: number,
): AnswerType<string, 'text' | 'textarea'> {
  return {
    schema: ({ minLength, maxLength, pattern }) => ({
      type: 'string',
      minLength,
      // Length is checked before a pattern, which then never runs on a whole body's worth of text.
      maxLength: pattern ? (maxLength ?? usualLength) : maxLength,
      pattern: pattern && `^(?:${pattern})$`,
    }),
    read,
    check: (value, { maxLength }) => checkLength(value, maxLength ?? usualLength),
  };
}

export const text = /* @__PURE__ */ freeText(readLine, TEXT_LENGTH);

export const textarea = /* @__PURE__ */ freeText(readLines, TEXTAREA_LENGTH);

export const email: AnswerType<string> = {
  schema: () => ({ type: 'string', format: 'email' }),
  read: readLine,
  format: (value) => value.length < 255 && /^[^\s@,;<>]+@[\p{L}\p{M}\d-]+(\.[\p{L}\p{M}\d-]+)+$/u.test(value),
};

export const url: AnswerType<string> = {
  schema: () => ({ type: 'string', format: 'uri' }),
  read(raw) {
    const value = readLine(raw);
    // People leave the scheme out.
    const isBare = typeof value === 'string' && /^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?#]|$)/u.test(value);
    return isBare ? `https://${value}` : value;
  },
  format: (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
  check: (value) => checkLength(value, TEXT_LENGTH),
};

export const tel: AnswerType<string> = {
  schema: () => ({ type: 'string' }),
  read: readLine,
  // Numbering plans differ too much for more. Phones wrap a copied number in direction marks (Cf).
  check: (value) =>
    value.length < 65 &&
    /^[\p{Nd}\p{Pd}\p{Cf}\s+()./]+((x|ext\.?|#) ?\d+)?$/iu.test(value) &&
    /(\p{Nd}\P{Nd}*){3}/u.test(value)
      ? undefined
      : ['invalid'],
};
