/** Forms, and the fields in them. */
import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import { languageName } from '../i18n/language-name.ts';
import { newSecret } from '../store/secrets.ts';
import type { Query } from './route.ts';

export const ONCE_FIELD = 'once';

/** Tells a `once` route this showing of a form from any other. */
export function onceField(): Element {
  return h('input', { type: 'hidden', name: ONCE_FIELD, value: newSecret() });
}

export function hiddenInputs(values: Query): Element[] {
  return Object.entries(values).flatMap(([name, value]) =>
    value === undefined ? [] : h('input', { type: 'hidden', name, value: String(value) }),
  );
}

/** A form of one button. `kind` is `primary`, `danger` or neither. */
export function postButton(action: string, label: Child, values: Query = {}, kind?: string): Element {
  const button = h('button', { type: 'submit', className: kind ? [kind] : undefined }, label);
  return h('form.inline', { method: 'post', action }, hiddenInputs(values), button, onceField());
}

/** A form in a card, which ends with its one button. */
export function cardForm(action: string, button: string, fields: Child[], selector = 'form.card'): Element {
  const submit = h('button.primary', { type: 'submit' }, button);
  return h(selector, { method: 'post', action }, ...fields, onceField(), submit);
}

interface Labelling {
  name: string;
  label: string;
  /** Where a page has two controls of one name. */
  id?: string;
  hint?: string;
  error?: string;
}

function framed(
  { name, label, id = name, hint, error }: Labelling,
  tag: string,
  properties: Properties,
  ...children: Child[]
): Element {
  const described = [hint && `${id}-hint`, error && `${id}-error`].filter((each): each is string => !!each);
  const control = {
    name,
    id,
    ariaDescribedBy: described.length ? described : undefined,
    ariaInvalid: error && 'true',
    ...properties,
  };
  return h(
    'div.field',
    h('label', { htmlFor: id }, label),
    hint ? h('p.muted', { id: `${id}-hint` }, hint) : null,
    error ? h('p.error', { id: `${id}-error` }, error) : null,
    h(tag, control, ...children),
  );
}

export function inputField(labelling: Labelling, properties: Properties = {}): Element {
  return framed(labelling, 'input', { type: 'text', ...properties });
}

export function textField(labelling: Labelling, value = '', properties: Properties = {}): Element {
  // The HTML parser drops a line end that comes first in a textarea.
  return framed(labelling, 'textarea', properties, /^[\r\n]/.test(value) ? `\n${value}` : value);
}

export type SelectOption = [value: string, label: string];

export function selectField(
  labelling: Labelling,
  options: SelectOption[],
  chosen = '',
  properties: Properties = {},
): Element {
  const items = options.map(([value, label]) => h('option', { value, selected: value === chosen }, label));
  return framed(labelling, 'select', properties, items);
}

export function capitalised<Value extends string>(values: readonly Value[]): [value: Value, label: string][] {
  return values.map((value) => [value, value === 'api' ? 'API' : value[0]!.toUpperCase() + value.slice(1)]);
}

/** Nothing where there is only one language. */
export function languageField(
  label: string,
  locales: string[],
  chosen?: string,
  properties: Properties = {},
): Element[] {
  const options = locales.map((locale): SelectOption => [locale, languageName(locale)]);
  return locales.length > 1 ? [selectField({ name: 'locale', label }, options, chosen, properties)] : [];
}
