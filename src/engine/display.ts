import type { LocalisedForm } from './localised-form.ts';
import type { Field, Option } from './form.ts';
import { isRecord } from './input.ts';
import { placeOf } from './options.ts';
import { own, type Answer, type FileReference } from './submission.ts';

export function optionLabel(options: Option[] | undefined, value: string): string {
  return options?.[placeOf(options, value)]?.label ?? value;
}

/** An answer as a person reads it: labels for values, and the locale's dates and decimals. */
export function display(field: Field, value: Answer, localised: LocalisedForm): string {
  const { type, rows, columns, options } = field;
  if (type === 'repeat') return String((value as Answer[]).length);
  if (Array.isArray(value)) return value.map((item) => display(field, item, localised)).join(', ');
  if (isRecord(value)) {
    const cells = rows?.flatMap(({ value: row, label = row }) => {
      const column = own(value, row) as string | undefined;
      return column === undefined ? [] : `${label}: ${optionLabel(columns, column)}`;
    });
    return cells?.join('\n') ?? (value as FileReference).name;
  }
  if (typeof value === 'boolean') return localised.messages[value ? 'yes' : 'no']!;
  if (typeof value === 'number') return String(value).replace('.', localised.numbers.decimal);
  if (!type.startsWith('date')) return optionLabel(options, value);
  // Read and written as UTC, so that no zone moves it.
  return new Date(type === 'date' ? value : `${value}Z`).toLocaleString(localised.locale, {
    timeZone: 'UTC',
    dateStyle: 'long',
    timeStyle: type === 'date' ? undefined : 'short',
  });
}
