import { flatten, type Repeat } from '../../engine/form.ts';
import { hasContent, isBlank, isRecord, type Input } from '../../engine/input.ts';
import { judgeFields, setFault } from '../../engine/judge.ts';
import { MOST_QUESTIONS } from '../../engine/limits.ts';
import { own } from '../../engine/submission.ts';
import type { ComposedType, Scope, Slot } from '../../engine/verdict.ts';

export function instanceName({ field, scope }: Slot<Repeat>, index: number): string {
  return `${field.itemLabel ?? scope.localised.messages.entry} ${index + 1}`;
}

/** Judges one instance, and adds its slots to `slots`. */
export function judgeInstance(
  slot: Slot<Repeat>,
  index: number,
  input: Input,
  slots = slot.scope.slots,
): Scope {
  const { field, scope: outer } = slot;
  outer.engine.meter?.instance(field);
  const prefix = `${slot.path}[${index}].`;
  const title = `${outer.title}${instanceName(slot, index)}: `;
  const scope: Scope = { ...outer, slots, prefix, title, outer, input, answers: {} };
  judgeFields(field.fields, scope, slot.page, slot.shown, slot);
  if (field.checks) outer.engine.runChecks!(field.checks, scope);
  return scope;
}

/** An instance that was left blank, and may be, is not an answer. */
function isFilledIn({ input, answers, slots, prefix }: Scope, keys: string[]): boolean {
  return keys.some((key) => {
    const { fault, field } = slots.get(prefix + key)!;
    return (
      fault ?? (!field.value && !field.locked && Object.hasOwn(answers, key) && hasContent(own(input, key)))
    );
  });
}

export const repeat: ComposedType<'repeat'> = {
  schema: ({ min, max }) => ({
    type: 'array',
    minItems: min || undefined,
    maxItems: max,
  }),
  read: (raw) => raw,
  display: (instances) => String((instances as unknown[]).length),
  compose(raw, slot) {
    const { field, scope } = slot;
    const isList = Array.isArray(raw) && raw.every(isRecord);
    const sent = isList && raw.length ? raw : Array.from({ length: field.min }, () => ({}));
    const instances: Scope[] = [];
    slot.instances = instances;
    for (const input of sent) {
      if (instances.length === field.max || scope.slots.size > MOST_QUESTIONS) {
        if (slot.shown) setFault(slot, ['max', instances.length]);
        return undefined;
      }
      instances.push(judgeInstance(slot, instances.length, input));
    }
    if (slot.shown && !isList && !isBlank(raw)) setFault(slot, ['invalid']);
    const keys = flatten(field.fields).map((member) => member.key);
    const filled = instances.filter((instance) => isFilledIn(instance, keys));
    if (!filled.length) return undefined;
    const kept = field.isIndexed ? instances.slice(0, instances.indexOf(filled.at(-1)!) + 1) : filled;
    return kept.map((instance) => instance.answers);
  },
};
