import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import type { Messages } from '../engine/edition.ts';
import type { Field } from '../engine/form.ts';
import { listOf } from '../engine/input.ts';
import { markdown } from './markdown.ts';

/** One field at its place in the page, with what the person has entered. */
export interface Question {
  field: Field;
  /** The control's name, and the `field` of its fault. */
  path: string;
  id: string;
  raw: unknown;
  error?: string;
  messages: Messages;
  /** The level of a heading at this place. */
  level: number;
}

export type FieldRenderer = (question: Question) => Element;

/** What was typed, as the text of each control's value. */
export function typedValues({ raw }: Pick<Question, 'raw'>): string[] {
  return listOf(raw).flatMap((value) =>
    typeof value === 'object' ? [] : (value as string | number | boolean).toString(),
  );
}

export function caption({ field, messages }: Question): Child[] {
  return [field.label, field.required ? null : h('span.aw-optional', ` ${messages.optional}`)];
}

/** The error's element is always there, so the island only has to fill it. */
export function hintAndError({ field, id, error, level }: Question): Child[] {
  return [
    field.hint ? h('div.aw-hint', { id: `${id}-hint` }, markdown(field.hint, level)) : null,
    h('p.aw-error', { id: `${id}-error` }, error),
  ];
}

export function describedBy({ field, id }: Question): string[] {
  return [...(field.hint ? [`${id}-hint`] : []), `${id}-error`];
}

export function controlProperties({ field, path, error }: Question): Properties {
  return { name: path, required: field.required, ariaInvalid: error && 'true' };
}

/** Label, hint, error, control: the frame of every field with a single control. */
export function labelled(
  question: Question,
  tag: string,
  properties: Properties,
  ...children: Child[]
): Element {
  const { field, path, id } = question;
  const control = {
    ...properties,
    ...controlProperties(question),
    id,
    ariaDescribedBy: describedBy(question),
    autoComplete: field.autocomplete ?? properties.autoComplete,
  };
  return h('div.aw-field', { dataField: path }, [
    h('label', { htmlFor: id }, ...caption(question)),
    ...hintAndError(question),
    h(tag, control, ...children),
  ] as Element[]);
}

/** The frame of every field with several controls. */
export function grouped(question: Question, ...children: Child[]): Element {
  return h(
    'fieldset.aw-field',
    { dataField: question.path, ariaDescribedBy: describedBy(question) },
    h('legend', ...caption(question)),
    ...hintAndError(question),
    ...children,
  );
}
