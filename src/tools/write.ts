import type { AnswerType, AnswerTypes } from '../engine/answer-type.ts';
import type { Fault } from '../engine/faults.ts';
import { flatten, type Field } from '../engine/form.ts';
import { hasContent, isRecord, listOf, type Input } from '../engine/input.ts';
import { topKey } from '../engine/paths.ts';
import { own } from '../engine/submission.ts';
import type { Verdict } from '../engine/verdict.ts';
import { markFilled } from './marks.ts';
import type { LiveForm } from '../island/live-form.ts';

interface Choices {
  options?: string[];
  /** Only where `options` is cut short. */
  total_options?: number;
  rows?: string[];
}

const MOST_OPTIONS = 50;

/** Why an agent may not write a field, if it may not. */
export function whyNotWritable({ field, type }: { field: Field; type?: AnswerType }): string | undefined {
  if (!type) return 'it takes no answer';
  if (type.personOnly) return `only the person can ${type.personOnly}`;
  if (type.isFromLink) return `it comes from ${type.source ?? 'the link'}`;
  return field.value ? 'it is calculated' : field.locked && 'it is locked';
}

export function notWritableFault(path: string, reason: string): Fault {
  return { field: path, code: 'locked', message: `“${path}” cannot be written: ${reason}. Leave it out.` };
}

/** Lays arguments over what the page holds: row by row in a matrix, and instance by instance in a repeat. */
export function overlay(
  types: AnswerTypes,
  fields: Field[],
  current: Input,
  args: Input,
  prefix: string,
  refused: Fault[],
): Input {
  const input = { ...current, ...args };
  for (const field of flatten(fields)) {
    const { key } = field;
    const [before, given] = [own(current, key), own(args, key)];
    const type = types[field.type];
    const reason = given !== undefined && type && whyNotWritable({ field, type });
    if (reason) {
      input[key] = before;
      // A consent is passed over without an error, because the dialog puts it to the person.
      const isChange = JSON.stringify(given) !== JSON.stringify(before ?? field.default);
      if (isChange && !type.isApproval) refused.push(notWritableFault(prefix + key, reason));
    } else if (field.fields && Array.isArray(given)) {
      input[key] = given.map((item: unknown, index) => {
        if (!isRecord(item)) return item;
        const earlier = listOf(before)[index];
        const inner = `${prefix + key}[${index}].`;
        return overlay(types, field.fields, isRecord(earlier) ? earlier : {}, item, inner, refused);
      });
    } else if (isRecord(given) && isRecord(before)) input[key] = { ...before, ...given };
  }
  return input;
}

/** A model cannot see the radios, so an error lists them. */
export function withOptions({ slots }: Verdict, fault: Fault): Fault & Choices {
  const slot = slots.get(fault.field);
  const { options, columns, rows } = slot?.field ?? {};
  const offered = (options ?? columns)?.filter(({ value }) => !slot!.hiddenOptions?.includes(value));
  if (!offered || fault.code === 'locked') return fault;
  return {
    ...fault,
    options: offered.slice(0, MOST_OPTIONS).map(({ value }) => value),
    total_options: offered.length > MOST_OPTIONS ? offered.length : undefined,
    rows: rows?.map(({ value }) => value),
  };
}

/** Puts judged input in the controls. A bad value that no control can show does not erase the person's own. */
export function showInput(live: LiveForm, { input, faults }: Verdict): void {
  const before = live.verdict;
  live.fill(input);
  const after = { ...live.verdict.input };
  for (const { field, code } of faults) {
    const key = topKey(field);
    if (code !== 'required' && !hasContent(own(after, key))) after[key] = own(before.input, key);
  }
  live.fill(after);
  markFilled(live, before);
}
