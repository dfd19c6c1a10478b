import type { Fault } from '../../engine/faults.ts';
import type { Input } from '../../engine/input.ts';
import { LIMITS } from '../../engine/limits.ts';
import { openingInput } from '../../engine/opening.ts';
import { unknownKeys } from '../../engine/unknown-keys.ts';
import type { Verdict } from '../../engine/verdict.ts';
import type { LiveForm } from '../../island/live-form.ts';
import { failure, type FormTool, type ToolResult } from '../tool.ts';
import { barred, barrier, overlay, show, withOptions } from '../write.ts';
import { FIELD, findTarget, namedValues, qualified, takes } from './naming.ts';
import { valueOf, visibilityChange, whyHidden } from './state.ts';

interface Write {
  name: unknown;
  value: unknown;
  /** Where it went, once its name is resolved. */
  path?: string;
  row?: string;
  /** Why it did not take. */
  fault?: Fault;
}

/** An answer that is right so far takes, and the fault is reported as what remains. */
const UNFINISHED = ['required', 'rows', 'check'];

export function requireOpen(live: LiveForm): void {
  if (live.sent) throw new Error('The form is already submitted, so it can no longer change.');
}

/** Adds the instances that a qualified name needs, as far as `max` allows. */
function grow(live: LiveForm, verdict: Verdict, name: string): Verdict {
  for (const match of qualified(name).matchAll(/\[(\d+)]/g)) {
    const slot = verdict.slots.get(qualified(name).slice(0, match.index));
    const wanted = Number(match[1]) + 1;
    if (!slot?.instances || wanted <= slot.instances.length) continue;
    const { path, field, scope, instances } = slot;
    if (wanted > Number(field.max))
      throw new Error(`“${path}” takes at most ${field.max} instances, and indexes start at 0.`);
    scope.input[field.key] = Array.from(
      { length: wanted },
      (_, index) => instances[index]?.input ?? openingInput(field.fields!),
    );
    verdict = live.judge(verdict.input);
  }
  return verdict;
}

/** Judges the page's input with every write that has not yet been refused. It does not touch the page. */
function attempt(live: LiveForm, writes: Write[], mayGrow: boolean): Verdict {
  let verdict = live.judge(structuredClone(live.verdict.input));
  for (const write of writes) {
    if (write.fault) continue;
    try {
      if (mayGrow && typeof write.name === 'string') verdict = grow(live, verdict, write.name);
      const { slot, row } = findTarget(verdict, write.name);
      const { field, scope, path } = slot;
      Object.assign(write, { path, row });
      if (write.value === undefined) throw new Error(`Pass a value for “${path}”, or null to clear it.`);
      const reason = live.engine.types[field.type] ? barrier(field) : 'it takes no answer';
      const refused = reason ? [barred(path, reason)] : [];
      const args = { [field.key]: row ? { [row]: write.value } : write.value };
      const input = overlay([field], scope.input, args, scope.prefix, refused);
      if (!(write.fault = refused[0])) Object.assign(scope.input, input);
      if (field.fields) verdict = live.judge(verdict.input);
    } catch (error) {
      write.fault = {
        field: write.path ?? String(write.name),
        code: write.path ? 'invalid' : 'unknown',
        message: (error as Error).message,
      };
    }
  }
  return live.judge(verdict.input);
}

/** The first write, in the form's order, that cannot stand. A later one may depend on it, so it goes alone. */
function refuseFirst(verdict: Verdict, writes: Write[]): boolean {
  const faults = [...verdict.faults, ...unknownKeys(verdict)].filter(
    ({ code }) => !UNFINISHED.includes(code),
  );
  const pending = new Map(writes.filter(({ fault }) => !fault).map((write) => [write.path, write]));
  for (const slot of verdict.slots.values()) {
    const write = pending.get(slot.path);
    if (!write) continue;
    const own = faults.find(({ field }) => field === slot.path || field.startsWith(`${slot.path}[`));
    // Too few instances so far is unfinished, not wrong.
    const fault =
      slot.instances &&
      own?.field === slot.path &&
      own.code === 'min' &&
      slot.instances.length >= Number(slot.field.min)
        ? undefined
        : own;
    if (!slot.shown) write.fault = { field: slot.path, code: 'hidden', message: whyHidden(slot)! };
    else if (fault) write.fault = withOptions(verdict, fault);
    if (write.fault) return true;
  }
  return false;
}

/** Applies the values together, so their order does not matter. One that is refused leaves its field as it was. */
function writeValues(live: LiveForm, values: Input[], mayGrow: boolean): ToolResult & { results: object[] } {
  requireOpen(live);
  if (values.length > LIMITS.fields) throw new Error(`One call takes at most ${LIMITS.fields} values.`);
  const writes = values.map(({ field, value }): Write => ({ name: field, value }));
  // A whole repeat goes in before the members that refine it, and a qualified name before a bare one.
  const rank = ({ name, value }: Write): number => {
    const depth = qualified(String(name)).split('[').length - 1;
    return Array.isArray(value) && typeof value[0] === 'object' ? depth - LIMITS.nesting : -depth / 10;
  };
  const ordered = writes.toSorted((a, b) => rank(a) - rank(b));
  let verdict: Verdict;
  do verdict = attempt(live, ordered, mayGrow);
  while (refuseFirst(verdict, ordered));

  const before = live.verdict;
  // Refusals found during the last pass may have left instances that only they asked for.
  show(live, attempt(live, ordered, mayGrow));
  const results = writes.map(({ path, row, fault }) => {
    if (fault) return { field: path ?? fault.field, applied: false, error: fault.message };
    const slot = live.verdict.slots.get(path!);
    return {
      field: row ? `${path}.${row}` : path,
      applied: true,
      value: slot && valueOf({ slot, row }).value,
      remaining: slot?.fault?.message,
    };
  });
  const errors = writes.flatMap(({ fault }) => fault ?? []);
  const error = errors[1]
    ? `${errors.length} of ${writes.length} values did not take; see errors.`
    : errors[0]?.message;
  return {
    ...(error ? failure(error, errors) : { success: true }),
    results,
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
  annotations: { consequentialHint: true },
  inputSchema: takes({ field: FIELD, value: VALUE }),
  run(live, args) {
    const { results, ...outcome } = writeValues(live, [args], false);
    return { ...results[0], ...outcome };
  },
};

const applyPrefill: FormTool = {
  name: 'apply_prefill',
  description:
    'Enters many answers at once, in any order and on any page, without submitting. A name such as guests[2].name ' +
    'adds the instances that it needs. Reports for each whether it took, and which questions were revealed or hid.',
  annotations: { consequentialHint: true },
  inputSchema: takes({
    values: {
      type: 'array',
      description: 'The answers to enter.',
      items: takes({ field: FIELD, value: VALUE })(),
    },
  }),
  run: (live, { values }) => writeValues(live, namedValues(values), true),
};

export const VALUE_TOOLS = [setFieldValue, applyPrefill];
