import { fillIn, type LocalisedForm } from './localised-form.ts';
import type { Field } from './form.ts';
import type { JsonSchema, Keyword } from './keywords.ts';

export type FaultCode =
  | 'required'
  | 'invalid'
  | 'minLength'
  | 'maxLength'
  | 'pattern'
  | 'min'
  | 'max'
  | 'step'
  | 'option'
  | 'exclusive'
  | 'locked'
  | 'rows'
  | 'accept'
  | 'maxSize'
  | 'capacity'
  | 'unique'
  | 'check'
  | 'hidden'
  | 'unknown';

export interface Fault {
  field: string;
  code: FaultCode;
  message: string;
  /** Where the options come from a file: those that are most like what was sent. */
  suggestions?: { value: string; label: string }[];
}

/** A rule that an answer broke, and the bound that the message quotes. */
export type BrokenRule = [code: FaultCode, limit?: string | number];

const KEYWORD_CODES: Partial<Record<Keyword, FaultCode>> = {
  const: 'required',
  enum: 'option',
  maximum: 'max',
  minimum: 'min',
  maxItems: 'max',
  minItems: 'min',
  maxLength: 'maxLength',
  minLength: 'minLength',
  pattern: 'pattern',
};

export function brokenKeywordRule(field: Field, schema: JsonSchema, keyword: Keyword): BrokenRule {
  // A pattern that the author did not write is the type's own shape.
  if (keyword === 'pattern' && !('pattern' in field)) return ['invalid'];
  return [KEYWORD_CODES[keyword] ?? 'invalid', schema[keyword] as number];
}

/** The author's wording for the field wins, then the type's, then the general one. */
export function faultFor(
  localised: LocalisedForm,
  field: Field,
  path: string,
  [code, limit]: BrokenRule,
): Fault {
  const { messages, numbers } = localised;
  const template = field.messages?.[code] ?? messages[`${field.type}.${code}`] ?? messages[code] ?? code;
  const bound = typeof limit === 'number' ? String(limit).replace('.', numbers.decimal) : limit;
  const message = fillIn(template, { label: field.label, limit: bound, example: `1234${numbers.decimal}5` });
  return { field: path, code, message };
}
