/**
 * The record of what a person was not shown, which is stored with their answers. It is a list with spaces between:
 * `#2` for the third page, and a path such as `guests[1].age` for a field. A page, group or repeat stands for all
 * that it holds. The list is empty when everything was shown.
 */
import type { Field } from './form.ts';
import type { Answers } from './submission.ts';
import { isRepeatSlot, type RepeatSlot, type Scope, type Verdict } from './verdict.ts';

/** A repeat's answer leaves out blank instances. With no answer, it counts as its `min` blank ones. */
function storedInstances({ field, value, instances }: RepeatSlot): Scope[] {
  if (!value) return Array.from({ length: field.min }, (_, at) => instances[at] ?? instances[0]!);
  const stored = new Set(value as Answers[]);
  return instances.filter((instance) => stored.has(instance.answers));
}

/** The record for a verdict with no faults. Instances are numbered as in its `answers`. */
export function recordNotShown(verdict: Verdict, instancesOf = storedInstances): string {
  const record: string[] = [];

  function visit(fields: Field[], scope: Scope, prefix: string): void {
    for (const field of fields) {
      const slot = scope.slots.get(scope.prefix + field.key)!;
      if (!slot.shown) record.push(prefix + field.key);
      else if (isRepeatSlot(slot)) {
        for (const [index, instance] of instancesOf(slot).entries())
          visit(slot.field.fields, instance, `${prefix}${field.key}[${index}].`);
      } else if (field.fields) visit(field.fields, scope, prefix);
    }
  }

  const { form, authored = form.pages } = verdict.localised;
  for (const [index, { fields }] of authored.entries()) {
    if (fields.some(({ key }) => verdict.slots.get(key)!.shown)) visit(fields, verdict, '');
    else record.push(`#${index}`);
  }
  return record.join(' ');
}
