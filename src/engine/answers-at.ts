import { isRecord, listOf } from './input.ts';
import { own, type Answer } from './submission.ts';

/** Each answer under a name such as `guests.slot`, with its path. Every chosen option of a list is one answer. */
export function answersAt(
  answers: unknown,
  [key, ...inner]: string[],
  prefix = '',
): [path: string, answer: Answer][] {
  const values = listOf(isRecord(answers) ? own(answers, key!) : undefined) as Answer[];
  if (inner.length === 0) return values.map((value) => [prefix + key!, value]);
  return values.flatMap((instance, index) => answersAt(instance, inner, `${prefix}${key!}[${index}].`));
}
