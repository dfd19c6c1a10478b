/** Which flags of `engine/uses.ts` a form's script keeps on. */
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { operationsOf, type Rule } from '../engine/expression.ts';
import type { Definition, Field, Text } from '../engine/form.ts';
import type * as flags from '../engine/uses.ts';
import { ANSWER_TYPES, shapeOf, traitsOf } from '../fields/types.ts';
import { hasSteps } from '../render/steps.ts';

export type Uses = Record<keyof typeof flags, boolean>;

function hasParts(field: Field<Text>): boolean {
  const { item, list, parts } = shapeOf(field) ?? {};
  const schema = ANSWER_TYPES[field.type]?.schema(field as Field);
  return !!(parts ?? field.fields ?? (schema?.items ?? schema)?.properties) || (!!item && list !== 'ticked');
}

/** A site's own type may bring any schema. */
function mayHavePattern(field: Field<Text>): boolean {
  return 'pattern' in field || !!(field.custom ?? ANSWER_TYPES[field.type]?.schema(field as Field).pattern);
}

function hasOwnCode(field: Field<Text>): boolean {
  const { feature, hasScript } = traitsOf(field).page?.(field) ?? {};
  return !!(feature ?? hasScript ?? field.custom);
}

function namesPart({ tree }: Rule): boolean {
  return operationsOf(tree).some(([name, ...path]) => name === 'get' && path.length > 1);
}

export function usesOf(definition: Definition, fields: Field<Text>[], rules: Rule[]): Uses {
  const { locales, drafts } = definition;
  const hasKey = (key: string): boolean => fields.some((field) => key in field);
  return {
    SIGNATURES: fields.some(({ type }) => ANSWER_TYPES[type]?.isBinding),
    CASCADES: fields.some(({ optionsFrom }) => optionsFrom?.match),
    STEPPED_NUMBERS: hasKey('step'),
    OPTION_RULES: fields.some(({ options }) => options?.some(({ when, exclusive }) => when ?? exclusive)),
    ANSWER_PARTS: fields.some(hasParts) || rules.some(namesPart),
    PATTERNS: fields.some(mayHavePattern),
    GIVEN_ANSWERS: hasKey('locked') || fields.some(({ type }) => ANSWER_TYPES[type]?.isFromLink),
    LANGUAGES: locales.length > 1,
    PASSING_DRAFTS: drafts === false,
    MEMBERS: hasKey('fields'),
    CHECKS: !!definition.checks,
    SERVER_HOOKS: false,
    WAITS: fields.some(hasOwnCode),
    STEPS: hasSteps(definition),
    REQUIRED_RULES: fields.some(({ required }) => typeof required === 'object'),
  };
}

/** The source that takes the place of `engine/uses.ts`, by that file's path. */
export function usesModule(uses: Uses): Record<string, string> {
  const path = fileURLToPath(new URL(`../engine/uses${extname(import.meta.url)}`, import.meta.url));
  const lines = Object.entries(uses).map(([name, isOn]) => `export const ${name} = ${isOn};`);
  return { [path]: lines.join('\n') };
}
