import type { FieldOf } from '../../engine/form.ts';
import { TEXT_LENGTH, TEXTAREA_LENGTH } from '../../engine/limits.ts';
import { tidy } from '../../engine/tidy.ts';
import type { Slot } from '../../engine/verdict.ts';
import type { Sampler, TypeEntry } from '../traits.ts';
import * as answers from './answer.ts';

interface FreeTextKeys {
  minLength?: number;
  maxLength?: number;
  /** As the author typed it. It must match the whole answer. */
  pattern?: string;
}

declare module '../../engine/form.ts' {
  interface TypeKeys<T> {
    text: FreeTextKeys;
    textarea: FreeTextKeys;
    email: object;
    url: object;
    tel: object;
  }
}

const files = { folder: 'text', define: () => import('./define.ts'), render: () => import('./render.ts') };

const shared = { ...files, value: () => ({ kind: 'text' }) as const, summary: { tally: 'texts' } as const };

function sampleText({ field }: Slot<FieldOf<'text' | 'textarea'>>, { matching, number }: Sampler): string {
  const { pattern, minLength = 0, maxLength } = field;
  if (pattern) return matching(pattern, minLength + 6);
  return `Sample answer ${number}`.padEnd(minLength, '.').slice(0, maxLength).replace(/ $/, '.');
}

const freeText = {
  ...shared,
  excerpt: 'telling',
  disclosure: 'words',
  sample: sampleText,
  tidied: (typed: string, { pattern }: FreeTextKeys) => pattern && tidy(typed),
} as const;

export const text: TypeEntry<'text'> = {
  ...freeText,
  answer: answers.text,
  otherRules: [['maxLength', TEXT_LENGTH]],
  summary: { tally: 'texts', canGroup: true },
};

export const textarea: TypeEntry<'textarea'> = {
  ...freeText,
  answer: answers.textarea,
  otherRules: [['maxLength', TEXTAREA_LENGTH]],
  isRarelyAnswered: true,
};

// No sample looks like a person: addresses and numbers are from the ranges that are kept for examples.
export const email: TypeEntry<'email'> = {
  ...shared,
  answer: answers.email,
  tidied: answers.tidyAddress,
  isMailAddress: true,
  keptDefault: (line) => line,
  excerpt: 'telling',
  sample: (_slot, { number }) => `sample${number}@example.com`,
};

export const url: TypeEntry<'url'> = {
  ...shared,
  answer: answers.url,
  tidied: answers.tidyUrl,
  keptDefault: answers.withScheme,
  otherRules: [['maxLength', TEXT_LENGTH]],
  sample: (_slot, { number }) => `https://example.com/sample/${number}`,
  isRarelyAnswered: true,
};

export const tel: TypeEntry<'tel'> = {
  ...shared,
  answer: answers.tel,
  tidied: answers.tidyPhone,
  keptDefault: (line) => line,
  sample: ({ field }, { between }) => `+1 ${field.unique ? between(201, 989) : 202} 555 01${between(10, 99)}`,
  isRarelyAnswered: true,
};
