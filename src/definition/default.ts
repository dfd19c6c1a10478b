/** A `default` is read as an answer would be, and must be a valid one. */
import { answerTypeOf } from '../engine/answer-type.ts';
import type { LocalisedForm } from '../engine/localised-form.ts';
import { brokenKeywordRule } from '../engine/faults.ts';
import type { Field } from '../engine/form.ts';
import { checkKeywords } from '../engine/keywords.ts';
import type { Answer } from '../engine/submission.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { readLine } from '../fields/text/answer.ts';
import { traitsOf } from '../fields/types.ts';
import { en } from '../i18n/en.ts';
import { FAULTS, type PartialField } from '../syntax/readers/field-keys.ts';
import type { Report } from '../syntax/report.ts';
import { code } from '../syntax/phrases.ts';

/** Like every number in a definition, a default has a point for decimals and no separators. */
const AUTHOR: Omit<LocalisedForm, 'form'> = {
  locale: 'en',
  messages: en,
  numbers: { decimal: '.', group: '' },
};

export function settleDefault(partial: PartialField, report: Report, types: SiteTypes): void {
  const field = partial as Field;
  const type = answerTypeOf(types.answers, field);
  const typed = field.default;
  if (!type || typed === undefined) return;
  const value = type.read(typed, field, AUTHOR as LocalisedForm);
  if (value === undefined) {
    delete field.default;
    return;
  }
  const schema = type.schema(field);
  const keyword = checkKeywords(schema, value, type.format);
  const brokenRule = keyword ? brokenKeywordRule(field, schema, keyword) : type.check?.(value, field);
  if (!brokenRule) {
    // The judge tidies it. Tidying it here would give an unchanged file another version.
    const kept = field.custom ? undefined : traitsOf(field).keptDefault?.(readLine(typed) as string);
    field.default = kept ?? (value as Answer);
    return;
  }
  const subject = typeof typed === 'string' ? `the default ${code(typed)}` : 'the default';
  const message = `${subject} ${FAULTS[brokenRule[0]] ?? FAULTS.invalid}`;
  const fix = `give an answer that this ${code(field.type)} field accepts`;
  report.error(report.placeOf(field, 'default'), message, fix);
}
