import type { Fault } from '../engine/faults.ts';
import { flatten, type Field } from '../engine/form.ts';
import { hasContent, isRecord, type Input } from '../engine/input.ts';
import { judge } from '../engine/judge.ts';
import { topKey } from '../engine/paths.ts';
import { own } from '../engine/submission.ts';
import { unknownKeys } from '../engine/unknown-keys.ts';
import type { Verdict } from '../engine/verdict.ts';
import type { LiveForm } from '../island/live-form.ts';

/** Why an agent may not write a field, if it may not. */
export function barrier({ type, locked }: Field): string | undefined {
  if (type === 'file') return 'only the person can choose a file';
  if (type === 'calculated') return 'it is calculated';
  if (type === 'hidden') return 'it comes from the link';
  return locked && 'it is locked';
}

/** Lays arguments over what the page holds: row by row in a matrix, and instance by instance in a repeat. */
function overlay(fields: Field[], held: Input, args: Input, prefix: string, refused: Fault[]): Input {
  const input = { ...held, ...args };
  for (const field of flatten(fields)) {
    const { key } = field;
    const [before, given] = [own(held, key), own(args, key)];
    const reason = given !== undefined && barrier(field);
    if (reason) {
      input[key] = before;
      const message = `“${prefix + key}” cannot be written: ${reason}. Leave it out.`;
      if (JSON.stringify(given) !== JSON.stringify(before ?? field.default))
        refused.push({ field: prefix + key, code: 'locked', message });
    } else if (field.fields && Array.isArray(given)) {
      input[key] = given.map((item: unknown, index) => {
        const earlier = (before as Input[] | undefined)?.[index] ?? {};
        return isRecord(item)
          ? overlay(field.fields!, earlier, item, `${prefix + key}[${index}].`, refused)
          : item;
      });
    } else if (isRecord(given) && isRecord(before)) input[key] = { ...before, ...given };
  }
  return input;
}

export interface Proposal {
  verdict: Verdict;
  /** Unknown keys, and fields that an agent may not write. */
  refused: Fault[];
}

/** Judges what the form would hold, without touching the page. */
export function propose({ engine, data, verdict: { input: held } }: LiveForm, args: Input): Proposal {
  const refused: Fault[] = [];
  const input = overlay(
    data.form.pages.flatMap((page) => page.fields),
    held,
    args,
    '',
    refused,
  );
  const verdict = judge(engine, data, input);
  return { verdict, refused: [...refused, ...unknownKeys(verdict)] };
}

/** Puts a proposal in the controls. A bad value that no control can show does not erase the person's own. */
export function show(live: LiveForm, { verdict: { input, faults } }: Proposal): void {
  const before = live.verdict.input;
  live.fill(input);
  const after = { ...live.verdict.input };
  for (const { field, code } of faults) {
    const key = topKey(field);
    if (code !== 'required' && !hasContent(own(after, key))) after[key] = own(before, key);
  }
  live.fill(after);
}
