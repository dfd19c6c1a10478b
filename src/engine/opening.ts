import type { AnswerTypes } from './answer-type.ts';
import type { LocalisedForm } from './localised-form.ts';
import { fieldsOf, isRepeat, type Field } from './form.ts';
import { gather, isBlank, type Input } from './input.ts';
import { GIVEN_ANSWERS } from './uses.ts';
import type { Engine, Slot } from './verdict.ts';

/** Carries an issued key or an invitation in a link. No field's key can start with `_`. */
export const KEY_PARAMETER = '_key';

/** What the controls hold before anyone types: defaults, and each repeat's first instances. */
export function openingInput(types: AnswerTypes, parents: { fields: Field[] }[]): Input {
  const input: Input = {};
  for (const field of fieldsOf({ pages: parents })) {
    if (isRepeat(field) && field.min) {
      input[field.key] = Array.from({ length: field.min }, () => openingInput(types, [field]));
    } else if (field.default !== undefined && !types[field.type]?.isFromLink) {
      // A hidden field stays blank, or its default would be posted in place of the link's value.
      input[field.key] = field.default;
    }
  }
  return input;
}

/**
 * A plus in a query means a space, but people and mail merges write `?tel=+44…` and `?email=ann+news@…`.
 * An encoder makes neither: it has no reason to start with a space, and it escapes `@`.
 */
export function linkQuery(query: string): URLSearchParams {
  return new URLSearchParams(query.replace(/(?<==)\+(?=\d)|\+(?=[^&=]{0,64}@)/g, '%2B'));
}

/** The answers in a link's query. Other parameters are someone else's, and a link cannot give consent. */
export function linkInput({ types }: Engine, localised: LocalisedForm, query: string): Input {
  const given = gather(linkQuery(query));
  const input: Input = {};
  for (const field of fieldsOf(localised.form)) {
    const raw = given[field.key];
    const type: Slot['type'] = types[field.type];
    const isFixed = GIVEN_ANSWERS && field.locked && field.default !== undefined;
    if (!type || type.personOnly || type.compose || isFixed || isBlank(raw)) continue;
    input[field.key] = type.read(
      typeof raw === 'string' ? (type.inLink?.(raw) ?? raw) : raw,
      field,
      localised,
    );
  }
  return input;
}

/** Whether only the link or a default can answer the field. */
export function isGiven(types: AnswerTypes, field: Pick<Field, 'locked' | 'type'>): boolean {
  return !!(field.locked ?? types[field.type]?.isFromLink);
}
