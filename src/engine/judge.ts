import type { AnswerTypes } from './answer-type.ts';
import type { Edition } from './edition.ts';
import { keywordBreach, wordFault, type Breach, type Fault } from './faults.ts';
import { fieldsOf, type Field } from './form.ts';
import { isBlank, type Input } from './input.ts';
import type { JsonSchema, KeywordCheck } from './keywords.ts';
import { own, type Answer, type Answers } from './submission.ts';

/** The code that differs between the browser and the server. */
export interface Engine {
  types: AnswerTypes;
  check: KeywordCheck;
}

export interface Verdict {
  /** The valid answers, in the form's order. */
  answers: Answers;
  faults: Fault[];
}

const schemas = new WeakMap<Field, JsonSchema>();

/** The one judgement of a submission, whoever sends it. */
export function judge({ types, check }: Engine, edition: Edition, input: Input): Verdict {
  const verdict: Verdict = { answers: {}, faults: [] };
  for (const field of fieldsOf(edition.form)) {
    const type = types[field.type];
    if (!type) continue;
    const raw = own(input, field.key);
    const value = isBlank(raw) ? undefined : type.read(raw, field, edition);
    let breach: Breach | undefined = field.required && ['required'];
    if (value !== undefined) {
      let schema = schemas.get(field);
      if (!schema) schemas.set(field, (schema = type.schema(field)));
      const keyword = check(schema, value, type.format);
      breach = keyword ? keywordBreach(schema, keyword) : type.check?.(value, field, !!field.required);
      if (!breach) verdict.answers[field.key] = value as Answer;
    }
    if (breach) verdict.faults.push(wordFault(edition, field, field.key, breach));
  }
  return verdict;
}
