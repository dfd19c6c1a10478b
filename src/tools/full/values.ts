import type { Input } from '../../engine/input.ts';
import { MOST_FIELDS } from '../../engine/limits.ts';
import { ignoredKeys } from '../../engine/unknown-keys.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { LiveForm } from '../../island/live-form.ts';
import { failure, WRITES, type FormTool, type ToolResult } from '../tool.ts';
import { showInput } from '../write.ts';
import { FIELD, namedValues, argumentsSchema } from './naming.ts';
import { nameOf, plan, writeOf, type Write } from './plan.ts';
import { valueOf, visibilityChange } from './state.ts';

export function requireOpen(live: LiveForm): void {
  if (live.sent) throw new Error('The form is already submitted, so it can no longer change.');
}

/** The reason for a refusal is in the call's `errors`, and is not repeated here. */
function resultOf(verdict: Verdict, write: Write): object {
  const { path, row, fault } = write;
  const field = nameOf(write);
  const slot = verdict.slots.get(path!);
  if (fault || !slot) return { field, applied: false };
  const ignored = slot.instances && ignoredKeys(verdict).filter((other) => other.startsWith(`${path}[`));
  return {
    field,
    applied: true,
    value: valueOf({ slot, row }).value,
    remaining: slot.fault?.message,
    ignored: ignored?.length ? ignored : undefined,
  };
}

/** Applies the values together, so their order does not matter. One that is refused leaves its field as it was. */
function writeValues(live: LiveForm, values: Input[], mayGrow: boolean): ToolResult & { results: object[] } {
  requireOpen(live);
  if (values.length > MOST_FIELDS) throw new Error(`One call takes at most ${MOST_FIELDS} values.`);
  const writes = values.map(writeOf);
  const before = live.verdict;
  showInput(live, plan(live, writes, mayGrow));
  const errors = writes.flatMap(({ fault }) => fault ?? []);
  const error =
    errors.length > 1
      ? `${errors.length} of ${writes.length} values did not take; see errors.`
      : errors[0]?.message;
  return {
    ...(error ? failure(error, errors) : { success: true }),
    results: writes.map((write) => resultOf(live.verdict, write)),
    ...visibilityChange(before, live.verdict),
  };
}

/** An answer may be of any JSON type. */
const VALUE = {
  description: 'The answer, of the type that describe_form gives for the field. null clears it.',
};

const setFieldValue: FormTool = {
  name: 'set_field_value',
  description:
    'Enters one answer on the page, without submitting. Reports whether it took, and which questions it revealed or hid.',
  annotations: WRITES,
  inputSchema: argumentsSchema({ field: FIELD, value: VALUE }),
  run(live, args) {
    const { results, ...outcome } = writeValues(live, [args], false);
    return outcome.success
      ? { ...outcome, ...results[0] }
      : { ...failure(outcome.error, outcome.errors), ...results[0] };
  },
};

const applyPrefill: FormTool = {
  name: 'apply_prefill',
  description:
    'Enters many answers at once, in any order and on any page, without submitting. A name such as guests[2].name ' +
    'adds the instances that it needs. Reports for each whether it took, and which questions were revealed or hid.',
  annotations: WRITES,
  inputSchema: argumentsSchema({
    values: {
      type: 'array',
      description: 'The answers to enter.',
      items: argumentsSchema({ field: FIELD, value: VALUE })(),
    },
  }),
  run: (live, { values }) => writeValues(live, namedValues(values), true),
};

export const VALUE_TOOLS = [setFieldValue, applyPrefill];
