import type { AnswerType } from './answer-type.ts';
import type { LocalisedForm } from './localised-form.ts';
import { placeOf, type Field, type Option } from './form.ts';
import { listOf } from './input.ts';
import type { Answer } from './submission.ts';

export function optionLabel(options: Option[] | undefined, value: string): string {
  return options?.[placeOf(options, value)]?.label ?? value;
}

/** An answer as a person reads it: labels for values, and the locale's dates and decimals. A slot will do for `question`. */
export function display(
  question: { field: Field; type?: AnswerType; scope?: object },
  value: Answer,
  localised: LocalisedForm,
): string {
  const { field, type } = question;
  if (type?.display) return type.display(value, field, localised);
  const items = listOf(value).map((item) => {
    if (typeof item === 'boolean') return localised.messages[item ? 'yes' : 'no'];
    if (typeof item === 'number') return String(item).replace('.', localised.numbers.decimal);
    return type?.labelOf?.(item as string, field, question) ?? optionLabel(field.options, item as string);
  });
  return items.join(', ');
}
