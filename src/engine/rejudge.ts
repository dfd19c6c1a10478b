import { dependentsIn, type Dependent } from './dependents.ts';
import type { LocalisedForm } from './localised-form.ts';
import { fieldsOf, flatten, type Check, type Field } from './form.ts';
import { judgeFields } from './judge.ts';
import { applies, type Slot, type Verdict } from './verdict.ts';

/**
 * Takes a new value for one top-level key, and changes the verdict in place to what `judge` would give.
 * Returns the slots that it judged again. Each repeat must keep its number of instances.
 */
export type Rejudge = (verdict: Verdict, key: string, raw: unknown) => Slot[];

function withInstances(slot: Slot): Slot[] {
  const inner = slot.instances?.flatMap(({ slots, prefix }) =>
    flatten(slot.field.fields!).flatMap(({ key }) => withInstances(slots.get(prefix + key)!)),
  );
  return [slot, ...(inner ?? [])];
}

/** Listing the faults takes a pass over the form, so it waits until someone asks. */
function deferFaults(verdict: Verdict): void {
  Object.defineProperty(verdict, 'faults', {
    get: () => [...verdict.slots.values()].flatMap(({ fault }) => fault ?? []),
    // An instance's scope is a copy of the verdict, and copying would ask.
    enumerable: false,
  });
}

export function rejudgerOf({ form }: LocalisedForm): Rejudge {
  const dependents = dependentsIn(form);
  // Each field is in a list of its own, which is kept because `judgeFields` plans once for a list.
  const fields = new Map<Dependent, [Field]>(fieldsOf(form).map((field) => [field, [field]]));
  const checks = new Set<Dependent>(form.checks);
  const places = new Map([...fields.keys(), ...checks].map((part, place) => [part, place]));

  return (verdict, key, raw) => {
    const { slots, engine } = verdict;
    const reached = dependents(slots.get(key)!.field);
    const parts = [...reached]
      .filter((part) => places.has(part))
      .sort((a, b) => places.get(a)! - places.get(b)!);
    const current = (): Slot[] =>
      parts.flatMap((part) => (fields.has(part) ? slots.get((part as Field).key)! : []));

    verdict.input[key] = raw;
    deferFaults(verdict);
    const stale = current();
    for (const { path, scope } of stale.flatMap(withInstances)) {
      if (scope === verdict) Reflect.deleteProperty(verdict.answers, path);
      // A later field of an instance must not hide an outer one of its key. Deleting it would lose its place.
      else (slots as Map<string, Slot | undefined>).set(path, undefined);
    }
    for (const { field, page, parent } of stale) {
      // A group judges its members.
      if (parent && reached.has(parent.field)) continue;
      const isVisible = parent ? parent.shown : applies(form.pages[page]!, verdict);
      judgeFields(fields.get(field)!, verdict, page, isVisible, parent);
    }
    engine.runChecks?.(parts.filter((part) => checks.has(part)) as Check[], verdict);
    return current().flatMap(withInstances);
  };
}
