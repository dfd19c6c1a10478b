import type { Element } from 'hast';
import { h } from 'hastscript';
import { openingInput } from '../../engine/opening.ts';
import type { Scope } from '../../engine/verdict.ts';
import { pipedText } from '../../markup/piping.ts';
import {
  describedBy,
  hintAndError,
  intentButton,
  unseen,
  type FieldRenderer,
  type Question,
} from '../../markup/question.ts';
import { chargeInstance } from '../../markup/instance-cost.ts';
import { instanceName, judgeInstance } from './answer.ts';

function instance(
  { field, path, slot, view, messages, renderFields }: Question<'repeat'>,
  scope: Scope,
  index: number,
): Element {
  const name = instanceName(slot, index);
  const here = `${path}[${index}]`;
  const remove = { className: ['aw-quiet'], hidden: slot.instances!.length <= field.min };
  const element = h(
    'fieldset.aw-instance',
    { tabIndex: -1, autoFocus: view.focus === here },
    h('legend', name),
    // An instance in which nothing is ticked would otherwise not be posted at all.
    h('input', { type: 'hidden', name: `${here}._`, value: '' }),
    renderFields(field.fields, scope, view),
    intentButton(`remove:${here}`, remove, messages.remove, unseen(` ${name}`)),
  );
  // The blank form has the first instances too, and must always fit.
  if (index >= Math.max(1, field.min)) chargeInstance(scope, element);
  return element;
}

export const repeat: FieldRenderer<'repeat'> = (question) => {
  const { field, path, id, slot, view, messages } = question;
  const instances = slot.instances!;
  // The island copies this, so a new instance comes from the same renderer as the others.
  const blank = judgeInstance(slot, 0, openingInput(slot.scope.engine.types, [field]), new Map());
  const blankView = { ...view, errors: new Map<string, string>(), focus: undefined, isHidden: () => false };
  const add = {
    id,
    className: ['aw-add'],
    hidden: instances.length >= field.max,
    autoFocus: view.focus === path,
  };
  const addText = h('span', instances.length ? messages.add : messages.addFirst);
  return h(
    'fieldset.aw-field.aw-group',
    { ariaDescribedBy: describedBy(question) },
    h('legend', pipedText(field.label, slot.scope)),
    ...hintAndError(question),
    h('div', ...instances.map((scope, index) => instance(question, scope, index))),
    h('template', instance({ ...question, view: blankView }, blank, 0)),
    intentButton(`add:${path}`, add, addText, unseen(': ', pipedText(field.label, slot.scope))),
  );
};
