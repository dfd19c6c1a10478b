import { own } from './submission.ts';
import { ANSWER_PARTS, PATTERNS } from './uses.ts';

/** The part of JSON Schema in which field types state their constraints. */
export interface JsonSchema {
  type?: 'string' | 'number' | 'boolean' | 'array' | 'object';
  description?: string;
  const?: unknown;
  enum?: unknown[];
  maximum?: number;
  minimum?: number;
  multipleOf?: number;
  maxLength?: number;
  minLength?: number;
  pattern?: string;
  format?: string;
  maxItems?: number;
  minItems?: number;
  items?: JsonSchema;
  uniqueItems?: boolean;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean;
  anyOf?: JsonSchema[];
}

export type Keyword = keyof JsonSchema;

export type FormatTest = (text: string) => boolean;

/** Names the first keyword that a value breaks. */
export type KeywordCheck = (schema: JsonSchema, value: unknown, format?: FormatTest) => Keyword | undefined;

/** The browser's stand-in for ajv. It tries the keywords in ajv's order, so that both report the same one. */
export const checkKeywords: KeywordCheck = (schema, value, format) => {
  if ((Array.isArray(value) ? 'array' : typeof value) !== schema.type) return 'type';
  if (schema.const && value !== schema.const) return 'const';
  if (schema.enum?.includes(value) === false) return 'enum';
  // A comparison with an absent bound is false, as it should be.
  if (typeof value === 'number') {
    if (!isFinite(value)) return 'type';
    if (value > schema.maximum!) return 'maximum';
    if (value < schema.minimum!) return 'minimum';
    if (value % schema.multipleOf!) return 'multipleOf';
  } else if (typeof value === 'string') {
    const codePoints = Array.from(value).length;
    if (codePoints > schema.maxLength!) return 'maxLength';
    if (codePoints < schema.minLength!) return 'minLength';
    if (PATTERNS && schema.pattern && !new RegExp(schema.pattern, 'u').test(value)) return 'pattern';
    if (format?.(value) === false) return 'format';
  } else if (Array.isArray(value)) {
    if (value.length > schema.maxItems!) return 'maxItems';
    if (value.length < schema.minItems!) return 'minItems';
    const broken = value.map((item) => schema.items && checkKeywords(schema.items, item)).find(Boolean);
    return broken ?? (new Set(value).size < value.length ? 'uniqueItems' : undefined);
  } else if (ANSWER_PARTS && schema.properties) {
    const parts = Object.entries(value as object).map(
      ([key, part]) => [own(schema.properties, key), part] as const,
    );
    if (parts.some(([partSchema]) => !partSchema)) return 'additionalProperties';
    return parts.map(([partSchema, part]) => checkKeywords(partSchema!, part)).find(Boolean);
  }
  return undefined;
};
