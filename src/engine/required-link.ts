/** Nobody can answer a hidden field, so one that is required and empty is said at once, and not after all the rest. */
import type { AnswerTypes } from './answer-type.ts';
import type { Fault } from './faults.ts';
import { everyField, groupMembers, type Field, type Form } from './form.ts';
import type { LocalisedForm } from './localised-form.ts';
import type { Verdict } from './verdict.ts';

/** The hidden fields that every link must fill. Under a condition, later answers may yet do without one. */
export function requiredLinkKeys<T>(types: AnswerTypes, { pages }: Pick<Form<T>, 'pages'>): string[] {
  const keysIn = (fields: Field<T>[]): string[] =>
    fields.flatMap((field) => {
      if (field.when) return [];
      const isNeeded = field.required && types[field.type]?.isFromLink && field.default === undefined;
      return isNeeded ? field.key : keysIn(groupMembers(field) ?? []);
    });
  return pages.flatMap(({ when, fields }) => (when ? [] : keysIn(fields)));
}

/** The fault of the first such field that is empty. */
export function missingFromLink({ slots }: Verdict, keys: string[]): Fault | undefined {
  return keys.map((key) => slots.get(key)?.fault).find((fault) => fault?.code === 'required');
}

/** For where no link opens the form: a preview, or the edit of a response that is older than the rule. */
export function needingNoLink<Localised extends LocalisedForm>(
  types: AnswerTypes,
  localised: Localised,
): Localised {
  const isNeeded = (field: Field): boolean => !!(field.required && types[field.type]?.isFromLink);
  if (!everyField(localised.form.pages).some(isNeeded)) return localised;
  const relaxed = <Part extends { fields?: Field[] }>(part: Part): Part =>
    part.fields
      ? {
          ...part,
          fields: part.fields.map((field) =>
            isNeeded(field) ? { ...field, required: undefined } : relaxed(field),
          ),
        }
      : part;
  return { ...localised, form: { ...localised.form, pages: localised.form.pages.map(relaxed) } };
}
