import type { Element } from 'hast';
import { h } from 'hastscript';
import type { Field } from '../engine/form.ts';
import { idOf } from '../engine/paths.ts';
import { own } from '../engine/submission.ts';
import type { Scope } from '../engine/verdict.ts';
import type { SiteTypes } from '../fields/custom/site-types.ts';
import { loadForEachType } from '../fields/types.ts';
import type { FieldRenderer, View } from '../markup/question.ts';
import { controlsIn } from '../markup/tree.ts';

const RENDERERS = await loadForEachType<FieldRenderer>('render');

const RUN_LENGTH = 50;
export const LONGEST_UNSPLIT = 2 * RUN_LENGTH;

/** At each key, a browser lays out and paints every sibling of the edited field. So a long list is split into runs. */
function inRuns(boxes: Element[]): Element[] {
  if (boxes.length <= LONGEST_UNSPLIT) return boxes;
  return Array.from({ length: Math.ceil(boxes.length / RUN_LENGTH) }, (_, run) =>
    h('div.aw-run', boxes.slice(run * RUN_LENGTH, (run + 1) * RUN_LENGTH)),
  );
}

/** A version whose type the site has since removed shows as its base. */
export function renderCustom(types: SiteTypes, { custom = '', settings = {} }: Field, box: Element): void {
  types.custom.get(custom)?.render?.({ box, control: controlsIn(box)[0]!, settings, h });
}

/** Each field's outermost element names its path, which is how styles and the island find it. */
export function renderFields(fields: Field[], scope: Scope, view: View, level: number): Element[] {
  const boxes = fields.map((field) => {
    const path = scope.prefix + field.key;
    const slot = scope.slots.get(path)!;
    const box = RENDERERS[field.type]({
      view,
      slot,
      field,
      path,
      id: idOf(view.id, path),
      raw: own(scope.input, field.key) ?? (field.locked && field.default),
      error: view.errors.get(path),
      messages: scope.localised.messages,
      level,
      renderFields: (members, inner, innerView = view) => renderFields(members, inner, innerView, level),
    });
    if (field.custom) view.customise(field, box);
    Object.assign(box.properties, { dataField: path, hidden: view.isHidden(slot) });
    if (field.otherOf) (box.properties.className as string[]).push('aw-other');
    return box;
  });
  return inRuns(boxes);
}
