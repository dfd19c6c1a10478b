import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { controlProperties, typedValues, type Question } from './question.ts';

export interface Choice {
  value: string;
  label?: Child;
}

/** The first control takes the field's id, so that a link in the error summary lands on it. */
export function choiceControls(question: Question, type: 'radio' | 'checkbox', choices: Choice[]): Element[] {
  const chosen = new Set(typedValues(question));
  const shared = controlProperties(question);
  // On a checkbox, `required` would ask for every box.
  if (type === 'checkbox') delete shared.required;
  // ARIA gives a radio no invalid state. The error is read as its group's description.
  else delete shared.ariaInvalid;
  return choices.map(({ value, label = value }, index) =>
    h(
      'label',
      h('input', { type, ...shared, id: index ? undefined : question.id, value, checked: chosen.has(value) }),
      label,
    ),
  );
}

/** A radio cannot be unticked, so an optional question needs a way back to no answer. */
export function clearButton({ field, messages }: Question): Child {
  return field.required ? null : h('button.aw-clear', { type: 'button', value: 'clear' }, messages.clear);
}
