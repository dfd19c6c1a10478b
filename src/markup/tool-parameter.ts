/** How a control describes itself to a browser that makes a tool of the form. */
import { piped } from '../engine/judge.ts';
import type { Slot } from '../engine/verdict.ts';

/** Chrome's advice, in characters. */
export const LONGEST_PARAMETER = 150;

export function clipped(text: string, most: number): string {
  const characters = Array.from(text);
  return characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text;
}

function conditionsOf(slot: Slot): string[] {
  const rules = [slot.scope.localised.form.pages[slot.page]!.when];
  for (let around: Slot | undefined = slot; around; around = around.parent) rules.push(around.field.when);
  return rules.flatMap((rule) => rule?.source ?? []);
}

/** The schema has every control, shown or not, so a label is not enough for one that logic may hide. */
export function isConditional(slot: Slot): boolean {
  return conditionsOf(slot).length > 0;
}

/** Chromium reads no legend. `part` tells a matrix's rows or a ranking's places apart. */
export function parameterDescription(slot: Slot, part?: string): string {
  const { field, scope } = slot;
  const conditions = conditionsOf(slot).map((source, _, all) => (all.length > 1 ? `(${source})` : source));
  const suffix = [
    part && `: ${piped(part, scope)}`,
    conditions.length > 0 && ` (if ${conditions.join(' and ')})`,
  ];
  const ending = clipped(suffix.filter(Boolean).join(''), LONGEST_PARAMETER / 2);
  const label = field.otherOf ? scope.localised.messages.otherText! : piped(field.label, scope);
  return clipped(label, LONGEST_PARAMETER - Array.from(ending).length) + ending;
}
