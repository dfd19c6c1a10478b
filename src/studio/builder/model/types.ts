/** What the builder knows of a question's type, all of it from the format that the server describes. */
import type { TypeFormat } from '../../../definition/format.ts';
import type { Setting } from '../../../syntax/readers/control.ts';
import { textOf, valueAt } from '../values.ts';

/** The options, rows or columns of a type. */
export interface OptionList {
  name: string;
  label: string;
  noun: string;
  max: number;
  settings: Setting[];
}

export function typeOf(types: TypeFormat[], field: unknown): TypeFormat | undefined {
  const written = textOf(valueAt(field, ['type']), '').toLowerCase();
  return types.find(({ type }) => type === written);
}

export function settingOf(type: TypeFormat | undefined, name: string): Setting | undefined {
  return type?.settings.find((setting) => setting.name === name);
}

export function optionListsOf(type: TypeFormat | undefined): OptionList[] {
  return (type?.settings ?? []).flatMap(({ name, label, control }) =>
    control.kind === 'options' ? [{ ...control, name, label }] : [],
  );
}

/** The builder does not have the options of a file, so such an answer is text, or a plain list of texts. */
export function shapeWritten(type: TypeFormat | undefined, field: unknown): TypeFormat['value'] {
  if (!type?.value || valueAt(field, ['optionsFrom']) === undefined) return type?.value;
  return type.value.list ? { kind: 'list', item: { kind: 'text' } } : { kind: 'text' };
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const NAME_LENGTH = 80;

/** What lists, buttons and announcements call a question. */
export function nameOf(field: unknown, locale: string): string {
  const texts = ['label', 'text', 'key'].map((name) => textOf(valueAt(field, [name]), locale));
  const name = texts.find(Boolean)?.replace(/\s+/g, ' ') ?? 'Untitled';
  return name.length > NAME_LENGTH ? `${name.slice(0, NAME_LENGTH).toWellFormed()}…` : name;
}

export function pageNameOf(page: unknown, index: number, locale: string): string {
  const title = textOf(valueAt(page, ['title']), locale);
  return `Page ${index + 1}${title && `: ${title}`}`;
}
