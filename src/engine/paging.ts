import type { Fault } from './faults.ts';
import { groupMembers } from './form.ts';
import type { Slot, Verdict } from './verdict.ts';

/** Where a person is. A step is a page's index; the review comes after the last page. */
export interface Progress {
  step: number;
  /** They have seen the review, so Next leads back to it. */
  reviewed?: boolean;
}

export interface Stop {
  step: number;
  faults: Fault[];
}

export function isSlotOnPage({ field, type }: Pick<Slot, 'field' | 'type'>): boolean {
  return !type?.isFromLink && field.display !== 'hidden';
}

/** Whether the field has an answer, and the person can see it. */
export function isAsked(slot: Slot): boolean {
  return slot.shown && !!slot.type && isSlotOnPage(slot);
}

/** Whether the field gives its page something to show. */
export function fillsPage(slot: Slot): boolean {
  return slot.shown && isSlotOnPage(slot) && !groupMembers(slot.field);
}

/** The steps that these answers lead through. A page with nothing to show is skipped. */
export function stepsOf({ slots, localised: { form } }: Verdict): number[] {
  const steps = new Set<number>();
  for (const slot of slots.values()) if (fillsPage(slot)) steps.add(slot.page);
  if (form.review) steps.add(form.pages.length);
  return steps.size ? [...steps] : [0];
}

/** The first step that these faults belong to, with its share of them. One with no field belongs anywhere. */
export function firstStop(verdict: Verdict, faults: Fault[], current: number): Stop {
  const steps = stepsOf(verdict);
  const stepOf = (fault: Fault): number => {
    const page = verdict.slots.get(fault.field)?.page ?? current;
    return steps.find((step) => step >= page) ?? steps.at(-1)!;
  };
  const placed = faults.filter((fault) => verdict.slots.has(fault.field));
  const step = faults.length ? Math.min(...(placed.length ? placed : faults).map(stepOf)) : current;
  const share = faults.filter((fault) => !verdict.slots.has(fault.field) || stepOf(fault) === step);
  return { step, faults: share };
}

/** The faults that keep a person from going past `step`. */
export function faultsUpTo({ faults, slots }: Verdict, step: number): Fault[] {
  return faults.filter(({ field }) => {
    const slot = slots.get(field);
    return (slot?.duePage ?? slot?.page ?? 0) <= step;
  });
}

/** What Next does: stay with faults, go on, or, where it gives nothing, submit. */
export function advance(verdict: Verdict, { step, reviewed }: Progress): Stop | undefined {
  const later = stepsOf(verdict).filter((other) => other > step);
  // A check may wait for a page that is skipped, and is due now.
  const faults = later.length ? faultsUpTo(verdict, later[0]! - 1) : verdict.faults;
  if (faults.length) return firstStop(verdict, faults, step);
  // After a change, only a page that now needs an answer comes before the review.
  const next = reviewed
    ? (later.find((other) => faultsUpTo(verdict, other).length) ?? later.at(-1))
    : later[0];
  return next === undefined ? undefined : { step: next, faults };
}

export function stepBefore(verdict: Verdict, step: number): number {
  const steps = stepsOf(verdict);
  return steps.findLast((other) => other < step) ?? steps[0]!;
}
