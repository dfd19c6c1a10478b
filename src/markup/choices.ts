import type { Element, Properties } from 'hast';
import { h, type Child } from 'hastscript';
import type { Option } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import { optionsInOrder } from '../engine/shuffle.ts';
import { markedLabel } from '../engine/vacancies.ts';
import { markElement, markOf } from './places.ts';
import { pipedText, pipeProperties } from './piping.ts';
import { asParameter, controlProperties, labelled, typedValues, type Question } from './question.ts';

export interface Choice {
  value: string;
  label?: string | Element;
}

/** Options, or a matrix's rows, in the order in which this person sees them. */
export function ordered({ field, view, slot }: Question): Option[] {
  return optionsInOrder(field, slot.page, view.seed);
}

/** Marks a list for the island, which shuffles a static page and brings back a draft's order. */
export function listProperties({ field }: Question): Properties {
  return { dataShuffle: field.shuffle && '' };
}

/** An option that its `when` hides cannot stay chosen, as the person could not undo it. */
function chosenValues(question: Question): Set<string> {
  return new Set(typedValues(question).filter((value) => !question.slot.hiddenOptions?.includes(value)));
}

/** The first control takes the field's id, so that a link in the error summary lands on it. */
export function choiceControls(question: Question, type: 'radio' | 'checkbox', choices: Choice[]): Element[] {
  const { view, slot, id, path } = question;
  const chosen = chosenValues(question);
  const shared = controlProperties(question);
  // On a checkbox, `required` would ask for every box.
  if (type === 'checkbox') delete shared.required;
  // ARIA gives a radio no invalid state. The error is read as its group's description.
  else delete shared.ariaInvalid;
  // Chromium takes a fieldset's description only for a name that several controls share.
  if (choices.length === 1) Object.assign(shared, asParameter(question));
  // A full option that is chosen stays enabled, or the post would leave it out.
  const isBarred = (value: string): boolean =>
    markOf(question, value)?.state === 'full' && !chosen.has(value);
  const first =
    choices.find(({ value }) => !slot.hiddenOptions?.includes(value) && !isBarred(value)) ?? choices[0];
  return choices.map((choice) => {
    const { value, label = value } = choice;
    const mark = markOf(question, value);
    const anchor = choice === first && { id, autoFocus: view.focus === path };
    return h(
      'label',
      { hidden: view.isHidden(slot, value) },
      h('input', {
        type,
        ...shared,
        ...anchor,
        value,
        checked: chosen.has(value),
        disabled: isBarred(value),
      }),
      typeof label === 'string' ? pipedText(label, slot.scope) : label,
      mark && markElement(mark),
    );
  });
}

export function dropdownOptions(question: Question, options: Option[]): Element[] {
  const { view, slot, messages } = question;
  const chosen = chosenValues(question);
  const prompt = { value: '', label: messages.choose };
  return [prompt, ...options].map(({ value, label = value }) => {
    const properties = { value, selected: !!value && chosen.has(value), hidden: view.isHidden(slot, value) };
    const mark = markOf(question, value);
    const text = markedLabel(label, mark);
    const disabled = mark?.state === 'full' && !properties.selected;
    return h('option', { ...properties, disabled, ...pipeProperties(text) }, piped(text, slot.scope));
  });
}

export function dropdown(question: Question, options: Option[]): Element {
  return labelled(question, 'select', listProperties(question), dropdownOptions(question, options));
}

/** With no script there is no Clear, and someone whose optional choice is full must be able to go on without it. */
export function wayOutOfFull(question: Question): Option[] {
  const isStuck =
    !question.slot.required &&
    typedValues(question).some((value) => markOf(question, value)?.state === 'full');
  return isStuck ? [{ value: '', label: question.messages.noChoice }] : [];
}

/** A radio cannot be unticked, so an optional question needs a way back to no answer. */
export function clearButton({ field, messages }: Question): Child {
  if (field.required === true || field.locked) return null;
  return h('button.aw-clear', { type: 'button', value: 'clear' }, messages.clear);
}
