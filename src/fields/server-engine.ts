import { Ajv, type ValidateFunction } from 'ajv';
import { runChecks } from '../engine/checks.ts';
import type { FormatTest, JsonSchema, Keyword, KeywordCheck } from '../engine/keywords.ts';
import * as operators from '../engine/operators.ts';
import { pipe } from '../engine/pipe.ts';
import type { Engine } from '../engine/verdict.ts';
import type { SiteTypes } from './custom/site-types.ts';
import { compilePattern } from './text/pattern.ts';
import { ANSWER_TYPES } from './types.ts';
import { fittedTemplate } from './wording.ts';

/** Authors' patterns run in linear time, so no answer can stall the server. ajv tells patterns apart by `toString`. */
function linearRegExp(source: string): { test(text: string): boolean; toString(): string } {
  const pattern = compilePattern(source);
  return { test: (text) => pattern.test(text), toString: () => source };
}
linearRegExp.code = 'linearRegExp';

const ajv = new Ajv({
  code: { regExp: linearRegExp },
  validateSchema: false,
  meta: false,
  ownProperties: true,
  messages: false,
});
// ajv's own `enum` goes through every option for every answer.
ajv.removeKeyword('enum').addKeyword({
  keyword: 'enum',
  errors: false,
  compile(values: unknown[]) {
    const allowed = new Set(values);
    return (value: unknown) => allowed.has(value);
  },
});
const byIdentity = new WeakMap<JsonSchema, ValidateFunction>();
const byText = new Map<string, ValidateFunction>();

function validatorOf(schema: JsonSchema, format?: FormatTest): ValidateFunction {
  let validate = byIdentity.get(schema);
  if (!validate) {
    if (format) ajv.addFormat(schema.format!, format);
    // Most fields of a site have the same few schemas, and compiling is the slow part.
    const text = JSON.stringify(schema);
    validate = byText.get(text) ?? ajv.compile(JSON.parse(text) as object);
    byText.set(text, validate);
    byIdentity.set(schema, validate);
  }
  return validate;
}

const check: KeywordCheck = (schema, value, format) => {
  const validate = validatorOf(schema, format);
  return validate(value) ? undefined : (validate.errors![0]!.keyword as Keyword);
};

/** It takes a site's own type for its base, which is right for reading what is already stored. */
export const SERVER_ENGINE: Engine = {
  types: ANSWER_TYPES,
  check,
  operators: { ...operators },
  pipe,
  runChecks,
  fitMessage: fittedTemplate,
};

export function engineFor({ answers }: SiteTypes): Engine {
  return { ...SERVER_ENGINE, types: answers };
}
