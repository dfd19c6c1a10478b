import type { AnswerType } from '../../engine/answer-type.ts';
import type { BrokenRule } from '../../engine/faults.ts';
import { TEXT_LENGTH, TEXTAREA_LENGTH } from '../../engine/limits.ts';
import { tidy, tidyMarks } from '../../engine/tidy.ts';
import { PATTERNS } from '../../engine/uses.ts';

/** NUL and lone surrogates go: no page or database can hold them. */
function cleaned(raw: unknown, spell: (text: string) => string): unknown {
  return typeof raw === 'string'
    ? spell(raw.replace(/\r\n?/g, '\n').replace(/[\0\p{Cs}]/gu, '')) || undefined
    : raw;
}

function readLines(raw: unknown): unknown {
  return cleaned(raw, (text) => text);
}

/** A one-line control cannot hold a line end, so no channel stores one. */
function lineReader(spell: (line: string) => string): (raw: unknown) => unknown {
  return (raw) => cleaned(raw, (text) => spell(text.replace(/\n/g, ' ').trim()));
}

export const readLine = /* @__PURE__ */ lineReader((line) => line);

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
      maxLength,
      // Length is checked before a pattern, which then never runs on a whole body's worth of text.
      ...(PATTERNS && pattern && { maxLength: maxLength ?? usualLength, pattern: `^(?:${pattern})$` }),
    }),
    read,
    check: (value, { maxLength }) => checkLength(value, maxLength ?? usualLength),
  };
}

export const text = /* @__PURE__ */ freeText(readLine, TEXT_LENGTH);

export const textarea = /* @__PURE__ */ freeText(readLines, TEXTAREA_LENGTH);

/** A link that is copied from a page brings its scheme. */
function withoutScheme(value: string): string {
  return value.replace(/^((mailto|tel):\s*)+(?=.)/i, '');
}

/** An address in another script may hold that script's digits. */
export function tidyAddress(typed: string): string {
  const plain = tidy(typed);
  return withoutScheme(/[^ -~]/.test(plain) ? tidyMarks(typed) : plain);
}

export function isEmail(text: string): boolean {
  return (
    text.length < 255 &&
    /^[^\s@,;:<>]+@[\p{L}\p{M}\d-]+(\.[\p{L}\p{M}\d-]+)+$/u.test(text) &&
    // No dot starts or ends the name or follows another, and no hyphen starts or ends a part of the domain.
    !/^\.|\.[.@]|@(.*\.)?-|@.*-(\.|$)/.test(text)
  );
}

export const email: AnswerType<string> = {
  schema: () => ({ type: 'string', format: 'email' }),
  read: /* @__PURE__ */ lineReader(tidyAddress),
  // No address has a space, so that was a plus, on its way through a mail program's redirect.
  inLink: (text) => text.trim().replace(/ /g, '+'),
  format: isEmail,
};

/** People leave the scheme out. */
export function withScheme(address: string): string {
  return /^[\p{L}\d-]+(\.[\p{L}\d-]+)+(:\d+)?([/?#]|$)/u.test(address) ? `https://${address}` : address;
}

/** A path may really hold a dash, a wide bracket or a joiner, so it is tidied only where the whole was typed wide. */
export function tidyUrl(typed: string): string {
  if (typed.length > TEXT_LENGTH) return typed;
  const [, site = '', path = ''] = /^((?:[^/?#]*\/\/)?[^/?#]*)(.*)$/s.exec(typed)!;
  if (/[：／]/.test(site)) return tidyUrl(tidyMarks(typed));
  const plain = tidy(site);
  // A browser maps a name in another script by that script's own rules.
  const host = /[^ -~]/.test(plain) ? site.replace(/[^\P{DI}\p{Join_Control}]/gu, '').trim() : plain;
  // U+FE0F ends an emoji, and the other marks at the end came with a paste.
  return withScheme(host + path.replace(/(?<![\s\p{Cf}\uFE00-\uFE0E])[\s\p{Cf}\uFE00-\uFE0E]+$/u, ''));
}

export const url: AnswerType<string> = {
  schema: () => ({ type: 'string', format: 'uri' }),
  read: /* @__PURE__ */ lineReader(tidyUrl),
  format: (value) => /^https?:\/\/\S+$/i.test(value) && URL.canParse(value),
  check: (value) => checkLength(value, TEXT_LENGTH),
};

export function tidyPhone(typed: string): string {
  return withoutScheme(tidy(typed));
}

export const tel: AnswerType<string> = {
  schema: () => ({ type: 'string' }),
  read: /* @__PURE__ */ lineReader(tidyPhone),
  // Numbering plans differ too much for more.
  check: (value) =>
    value.length < 65 && /^[\d\p{Pd}\s+()./]+((x|ext\.?|#) ?\d+)?$/iu.test(value) && /(\d\D*){3}/.test(value)
      ? undefined
      : ['invalid'],
};
