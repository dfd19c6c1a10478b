/** Works out which of a call's values are accepted, without touching the page. */
import type { Fault } from '../../engine/faults.ts';
import { isRecord, listOf, type Input } from '../../engine/input.ts';
import { MOST_NESTING } from '../../engine/limits.ts';
import { openingInput } from '../../engine/opening.ts';
import { own } from '../../engine/submission.ts';
import { unknownKeys } from '../../engine/unknown-keys.ts';
import { isRepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import type { LiveForm } from '../../island/live-form.ts';
import { notWritableFault, whyNotWritable, overlay, withOptions } from '../write.ts';
import { findTarget, withBrackets } from './naming.ts';
import { whyHidden } from './state.ts';

export interface Write {
  /** Empty where the call gave no text for it. */
  name: string;
  value: unknown;
  /** Where it went, once its name is resolved. */
  path?: string;
  row?: string;
  /** Why it was refused. */
  fault?: Fault;
}

/** These faults mean that an answer is incomplete, not wrong. It is accepted, and the fault is reported. */
const UNFINISHED = ['required', 'rows', 'check'];

export function writeOf({ field, value }: Input): Write {
  return { name: typeof field === 'string' ? field : '', value };
}

export function nameOf({ name, path, row }: Write): string {
  return row ? `${path}.${row}` : (path ?? name);
}

/** Adds the instances that a qualified name needs, as far as `max` allows. */
function grow(live: LiveForm, verdict: Verdict, name: string): Verdict {
  for (const match of withBrackets(name).matchAll(/\[(\d+)]/g)) {
    const slot = verdict.slots.get(withBrackets(name).slice(0, match.index));
    const wanted = Number(match[1]) + 1;
    if (!isRepeatSlot(slot) || wanted <= slot.instances.length) continue;
    const { path, field, scope, instances } = slot;
    if (wanted > field.max)
      throw new Error(`“${path}” takes at most ${field.max} instances, and indexes start at 0.`, {
        cause: 'max',
      });
    scope.input[field.key] = Array.from(
      { length: wanted },
      (_, index) => instances[index]?.input ?? openingInput(live.engine.types, [field]),
    );
    verdict = live.judge(verdict.input);
  }
  return verdict;
}

/** Puts one value in the verdict's input, or says why not. */
function enter(live: LiveForm, slot: Slot, write: Write): Fault | undefined {
  const { field, scope, path } = slot;
  const { row, value } = write;
  if (value === undefined) throw new Error(`Pass a value for “${path}”, or null to clear it.`);
  const reason = whyNotWritable(slot);
  if (reason) return notWritableFault(path, reason);
  const args = { [field.key]: row ? { [row]: value } : value };
  const refused: Fault[] = [];
  const input = overlay(live.engine.types, [field], scope.input, args, scope.prefix, refused);
  scope.input[field.key] = own(input, field.key);
  return refused.at(0);
}

/** Judges the page's input with every write that has not yet been refused. */
function attempt(live: LiveForm, writes: Write[], mayGrow: boolean): Verdict {
  let verdict = live.judge(structuredClone(live.verdict.input));
  for (const write of writes) {
    if (write.fault) continue;
    try {
      if (mayGrow) verdict = grow(live, verdict, write.name);
      const { slot, row } = findTarget(verdict, write.name);
      Object.assign(write, { path: slot.path, row });
      write.fault = enter(live, slot, write);
      if (slot.field.fields) verdict = live.judge(verdict.input);
    } catch (error) {
      const { message, cause = write.path ? 'invalid' : 'unknown' } = error as Error;
      write.fault = { field: nameOf(write), code: cause as Fault['code'], message };
    }
  }
  return live.judge(verdict.input);
}

/** If the last of two values won, their order would matter. */
function refuseConflicts(writes: Write[]): void {
  for (const [field, rivals] of Map.groupBy(writes, nameOf)) {
    if (new Set(rivals.map(({ value }) => JSON.stringify(value))).size === 1) continue;
    const message = `“${field}” was given different values. Pass one.`;
    for (const write of rivals) write.fault = { field, code: 'invalid', message };
  }
}

/** A matrix has one fault for all of its rows, so a row's write is judged alone. */
function isAtFault(slot: Slot, { row, value }: Write): boolean {
  const text = typeof value === 'object' ? undefined : (value as string | number | boolean).toString();
  const isColumn = slot.field.columns?.some((column) => column.value === text);
  return !row || !(isColumn || value === null || value === '');
}

/** Refuses faulty and hidden writes. One that an earlier refusal may reveal waits for the next round. */
function refuseFaulty(verdict: Verdict, writes: Write[], full: Fault[] = []): void {
  const pending = Map.groupBy(writes, ({ path }) => path);
  const faults = [...verdict.faults, ...unknownKeys(verdict), ...full].filter(
    ({ code }) => !UNFINISHED.includes(code),
  );
  const byField = new Map(faults.map((fault) => [fault.field, fault]));
  // A member's fault counts against its repeat, unless the member has a write of its own.
  const inside = ({ path }: Slot): Fault | undefined =>
    faults.find(({ field }) => field.startsWith(`${path}[`) && !pending.has(field));
  let mayChangeLogic = false;
  for (const slot of verdict.slots.values()) {
    const { path, shown, instances, hiddenOptions, scope } = slot;
    const here = pending.get(path);
    if (!here || (mayChangeLogic && (!shown || instances || hiddenOptions?.length))) continue;
    const found = byField.get(path);
    // Too few instances so far is unfinished, not wrong.
    const fault = instances && (!found || found.code === 'min') ? inside(slot) : found;
    if (shown && !fault) continue;
    const suspects = shown ? here.filter((write) => isAtFault(slot, write)) : here;
    const rows = suspects.filter(({ row }) => row);
    for (const write of shown && rows.length > 0 ? rows : suspects) {
      write.fault = shown
        ? withOptions(verdict, fault!)
        : { field: path, code: 'hidden', message: whyHidden(slot)! };
    }
    // A hidden field counts as unanswered either way, unless its write added an instance.
    mayChangeLogic ||= shown || !!scope.prefix;
  }
}

/** A whole repeat or matrix goes in before the members that refine it, and a qualified name before a bare one. */
function rank({ name, value }: Write): number {
  const depth = withBrackets(name).split('[').length - 1;
  return isRecord(listOf(value)[0]) ? depth - MOST_NESTING - 1 : -depth / 10;
}

/** Gives each refused write its fault, and judges the page's input with the rest. */
export function plan(live: LiveForm, writes: Write[], mayGrow: boolean): Verdict {
  for (;;) {
    const tried = writes.filter(({ fault }) => !fault).sort((a, b) => rank(a) - rank(b));
    const verdict = attempt(live, tried, mayGrow);
    const noneRefused = (): boolean => tried.every(({ fault }) => !fault);
    if (noneRefused()) refuseConflicts(tried);
    if (noneRefused()) refuseFaulty(verdict, tried, live.places?.faults(verdict));
    if (noneRefused()) return verdict;
  }
}
