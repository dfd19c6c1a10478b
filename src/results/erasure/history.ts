/**
 * An edit keeps the whole of each top-level answer that it replaced. A guest may be there at another place or under
 * another spelling, so an erasure takes all of that answer's history.
 */
import { keysOf } from '../../engine/expression.ts';
import { everyField, fieldsOf, isRepeat, type Definition, type Field, type Text } from '../../engine/form.ts';
import { own, type Answers } from '../../engine/submission.ts';
import type { EarlierAnswers } from '../../store/submissions/timeline.ts';

function readsAny(field: Field<Text>, keys: Set<string>): boolean {
  const parts = isRepeat(field) ? everyField([field]) : [field];
  const rules = parts.flatMap(({ value, when }) => (value ? [value, ...(when ? [when] : [])] : []));
  return keys.has(field.otherOf ?? '') || rules.flatMap(keysOf).some((key) => keys.has(key));
}

/** These keys, and all that any of the versions works out from them. */
export function withDerived(versions: Definition[], erased: string[]): string[] {
  const keys = new Set(erased);
  for (const version of versions) {
    const derived = new Set(erased);
    for (const field of fieldsOf(version)) if (readsAny(field, derived)) derived.add(field.key);
    for (const key of derived) keys.add(key);
  }
  return [...keys];
}

function typeIn(definition: Definition | undefined, key: string): string | undefined {
  const field = definition && fieldsOf(definition).find((each) => each.key === key);
  return field && JSON.stringify([field, ...everyField([field])].map((part) => [part.key, part.type]));
}

/**
 * Makes an edit read as if those keys had always held what they hold now. Where its version could not have held that,
 * it reads as if the edit had added them.
 */
export function stripping(
  versions: Definition[],
  now: { version: string; answers: Answers },
  keys: string[],
): (earlier: EarlierAnswers) => EarlierAnswers {
  const find = (wanted: string): Definition | undefined => versions.find(({ version }) => version === wanted);
  return ({ version, keys: changed, answers }) => ({
    version,
    keys: changed.filter(
      (key) =>
        !keys.includes(key) ||
        (own(now.answers, key) !== undefined &&
          typeIn(find(version), key) !== typeIn(find(now.version), key)),
    ),
    answers: Object.fromEntries(Object.entries(answers).filter(([key]) => !keys.includes(key))),
  });
}
