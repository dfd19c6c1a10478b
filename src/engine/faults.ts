import { fillIn, type LocalisedForm } from './localised-form.ts';
import type { Field } from './form.ts';
import type { JsonSchema, Keyword } from './keywords.ts';
import { PATTERNS } from './uses.ts';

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
  /** Why a list does not offer what was sent. */
  notice?: string;
}

/** A rule that an answer broke, the bound that its message quotes, and the name of a message that says more than its code's. */
export type BrokenRule = [code: FaultCode, limit?: string | number, variant?: string];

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
  if (PATTERNS && keyword === 'pattern' && !('pattern' in field)) return ['invalid'];
  return [KEYWORD_CODES[keyword] ?? 'invalid', schema[keyword] as number];
}

/** The author's wording for the field wins, then the type's, then the general one. */
export function templateOf(
  { messages }: Pick<LocalisedForm, 'messages'>,
  field: Field,
  code: FaultCode,
  name: string = code,
): string {
  return field.messages?.[name] ?? messages[`${field.type}.${name}`] ?? messages[name] ?? code;
}

/** A page's templates are fitted to their fields already. The server passes one from `fields/wording.ts`. */
export function faultFor(
  localised: LocalisedForm,
  field: Field,
  path: string,
  [code, limit, name]: BrokenRule,
  template = templateOf(localised, field, code, name),
): Fault {
  return { field: path, code, message: fillIn(template, { label: field.label, limit }) };
}
