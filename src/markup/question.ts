import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import type { Messages } from '../engine/localised-form.ts';
import { mayOfferNothing, type Field, type FieldOf, type FieldType } from '../engine/form.ts';
import { controlTexts } from '../engine/input.ts';
import type { Vacancies } from '../engine/vacancies.ts';
import type { Scope, Slot } from '../engine/verdict.ts';
import { isConditional, parameterDescription } from './tool-parameter.ts';
import { pipedMarkdown, pipedText } from './piping.ts';

/** What every field of one rendered form shares. */
export interface View {
  /** The root's id, and the start of every id inside it. */
  id: string;
  /** Messages by path. */
  errors: Map<string, string>;
  /** Whether a field, or one of its options, gets the `hidden` attribute. */
  isHidden(slot: Slot, option?: string): boolean;
  /** Without one, a shuffled list is in the author's order, for the island to shuffle. */
  seed?: string;
  /** The path that takes the focus when the page loads. */
  focus?: string;
  /** What is left of each `capacity`. A page that everyone shares does not know. */
  places?: Vacancies;
  /** The form is a declarative tool. */
  isTool: boolean;
  /** Lets a site's own type change what its base has rendered. */
  customise(field: Field, box: Element): void;
}

/** One field at its place in the page, with what the person has entered. */
export interface Question<Type extends FieldType = FieldType> {
  view: View;
  slot: Slot<FieldOf<Type>>;
  field: FieldOf<Type>;
  /** The control's name, and the `field` of its fault. */
  path: string;
  id: string;
  raw: unknown;
  error?: string;
  messages: Messages;
  /** The level of a heading at this place. */
  level: number;
  /** Renders the members of a group or an instance. */
  renderFields: (fields: Field[], scope: Scope, view?: View) => Element[];
}

export type FieldRenderer<Type extends FieldType = FieldType> = (question: Question<Type>) => Element;

/** What was typed, as the text of each control's value. */
export function typedValues({ raw, slot }: Pick<Question, 'raw' | 'slot'>): string[] {
  return controlTexts(raw, slot.scope.localised.numbers);
}

export function caption({ field, slot, messages }: Question): Child[] {
  const label = field.otherOf ? messages.otherText : pipedText(field.label, slot.scope);
  if (field.required === true || field.locked) return [label];
  // Where an expression decides, only the island knows, so the style hides this mark until it starts.
  const mark = field.required ? { className: ['aw-maybe'], hidden: slot.required } : {};
  return [label, h('span.aw-optional', mark, ` ${messages.optional}`)];
}

export function hint({ field, slot, id, level }: Question): Child {
  return field.hint
    ? h('div.aw-hint', { id: `${id}-hint` }, pipedMarkdown(field.hint, level, slot.scope))
    : null;
}

/** The error's element is always there, so the island only has to fill it. */
export function hintAndError(question: Question): Child[] {
  return [hint(question), h('p.aw-error', { id: `${question.id}-error` }, question.error)];
}

export function describedBy({ field, id }: Question): string[] {
  return [...(field.hint ? [`${id}-hint`] : []), `${id}-error`];
}

/** `required` also feeds the schema that a browser derives, so only what is always required has it. */
export function controlProperties({ field, path, slot, error }: Question): Properties {
  return {
    name: path,
    required: field.required === true && !isConditional(slot) && !mayOfferNothing(field),
    ariaInvalid: error && 'true',
  };
}

/** For a control, or for the fieldset around the controls of one name. */
export function asParameter({ view, slot }: Question, part?: string): Properties {
  return { toolparamdescription: view.isTool ? parameterDescription(slot, part) : undefined };
}

/** Label, hint, error, control: the frame of every field with a single control. */
export function labelled(
  question: Question,
  tag: string,
  properties: Properties,
  ...children: Child[]
): Element {
  const { field, id, view, path } = question;
  const control = {
    ...controlProperties(question),
    ...(isConditional(question.slot) && asParameter(question)),
    ...properties,
    id,
    ariaDescribedBy: properties.ariaDescribedBy ?? describedBy(question),
    autoComplete: field.autocomplete ?? properties.autoComplete,
    autoFocus: view.focus === path,
    [tag === 'select' ? 'disabled' : 'readOnly']: field.locked,
  };
  return h(
    'div.aw-field',
    h('label', { htmlFor: id }, ...caption(question)),
    ...hintAndError(question),
    h(tag, control, ...children),
  );
}

/** The frame of every field with several controls. */
export function grouped(question: Question, ...children: Child[]): Element {
  return h(
    'fieldset.aw-field',
    { ariaDescribedBy: describedBy(question), disabled: question.field.locked, ...asParameter(question) },
    h('legend', ...caption(question)),
    ...hintAndError(question),
    ...children,
  );
}

/** With scripts off a button posts its intent; with them on, the island acts on it. */
export function intentButton(intent: string, properties: Properties, ...children: Child[]): Element {
  return h('button', { type: 'submit', name: '_intent', value: intent, ...properties }, ...children);
}

/** Words for a screen reader only. */
export function unseen(...children: Child[]): Element {
  return h('span.aw-unseen', ...children);
}
