/** What one plain post does. All of its state is in the post, so any server can take the next step. */
import { randomUUID } from 'node:crypto';
import type { Fault } from '../../engine/faults.ts';
import type { LocalisedForm } from '../../engine/localised-form.ts';
import { fieldsOf, shuffles } from '../../engine/form.ts';
import { hasContent, listOf, type Input } from '../../engine/input.ts';
import { readSlot } from '../../engine/judge.ts';
import { isGiven, linkInput, openingInput } from '../../engine/opening.ts';
import { advance, firstStop, isAsked, stepBefore } from '../../engine/paging.ts';
import { parseInstance, parseIntent } from '../../engine/paths.ts';
import { own } from '../../engine/submission.ts';
import { isRepeatSlot, type RepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import { newSeed } from '../../engine/shuffle.ts';
import type { Carried, FormState } from '../../render/state.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { shapeOf } from '../../fields/types.ts';
import { isWithin, newlyDue } from './newly-due.ts';

export interface Turn extends FormState {
  /** Set when the person changed the language. */
  locale?: string;
}

/** A post has `"5"` for 5, and one value for a list of one. */
function asPosted(value: unknown): string {
  return JSON.stringify(listOf(value)).replaceAll('"', '');
}

/** The link answers what the person cannot, and on a first post also the pages that they have not seen. */
export function withLink(localised: LocalisedForm, input: Input, link: string, carried: Carried): Input {
  const { pages } = localised.form;
  const values = linkInput(SERVER_ENGINE, localised, link);
  const isFirstPost = carried.link === undefined && carried.step !== undefined;
  const unseen = new Set(isFirstPost ? fieldsOf({ pages: pages.slice(carried.step! + 1) }) : []);
  const merged = { ...input };
  for (const field of fieldsOf({ pages })) {
    const value = own(values, field.key);
    const sent = own(input, field.key);
    // An agent reaches those pages too, and what it wrote there stays.
    const isWritten = carried.assisted && hasContent(sent) && asPosted(sent) !== asPosted(field.default);
    const isOpen =
      (unseen.has(field) && !isWritten) || (isGiven(SERVER_ENGINE.types, field) && !hasContent(sent));
    if (value !== undefined && isOpen) merged[field.key] = value;
  }
  return merged;
}

function editInstances(slot: Slot | undefined, edit: (instances: Input[], slot: RepeatSlot) => void): void {
  if (!isRepeatSlot(slot)) return;
  const instances = slot.instances.map((instance) => instance.input);
  edit(instances, slot);
  slot.scope.input[slot.field.key] = instances;
}

function act(verdict: Verdict, step: number, verb: string, argument = ''): Turn | undefined {
  const slot = verdict.slots.get(argument);
  switch (verb) {
    case 'start':
      return { step: 0, focus: true };
    case 'back':
      return { step: stepBefore(verdict, step), focus: true };
    case 'change':
      return { step: slot?.page ?? step, focus: argument };
    case 'find':
      return { step, focus: argument };
    case 'add': {
      editInstances(slot, (instances, { field }) => {
        if (instances.length < field.max) instances.push(openingInput(SERVER_ENGINE.types, [field]));
      });
      return { step, focus: `${argument}[${slot?.instances?.length}]` };
    }
    case 'remove': {
      const [path, index] = parseInstance(argument);
      editInstances(verdict.slots.get(path), (instances, { field }) => {
        if (instances.length > field.min) instances.splice(index, 1);
      });
      return { step, focus: path };
    }
    case 'locale':
      // 1,5 in Portuguese must become 1.5 in English, so numbers cross over as numbers.
      for (const each of verdict.slots.values()) {
        const value = shapeOf(each.field)?.kind === 'number' && readSlot(each);
        // A list's controls post labels, which differ too.
        if (each.field.optionsFrom && each.value) each.scope.input[each.field.key] = each.value;
        if (typeof value === 'number') each.scope.input[each.field.key] = value;
      }
      return { step, locale: argument };
    default:
      return undefined;
  }
}

function next(verdict: Verdict, { step, reviewed, unseen = [] }: Carried): Turn | undefined {
  // A post with no step is the whole form at once.
  const here = step ?? verdict.localised.form.pages.length;
  const due = newlyDue(verdict, unseen);
  const [anyDue] = due;
  if (anyDue) {
    // The person has not seen these yet, so having no answer is not their mistake.
    const faults = verdict.faults.filter(({ field }) => {
      const slot = verdict.slots.get(field);
      return slot?.page === anyDue.page && (slot.duePage ?? 0) <= here && !isWithin(slot, due);
    });
    const first = [...verdict.slots.values()].find((slot) => isAsked(slot) && isWithin(slot, due));
    return { step: anyDue.page, faults, hasMore: true, focus: first?.path };
  }
  const stop = advance(verdict, { step: here, reviewed });
  return stop && { ...stop, focus: true };
}

export function refusedFilesIn({ faults }: Verdict): Fault[] {
  return faults.filter(({ code }) => code === 'accept' || code === 'maxSize');
}

/** The page to show next, or nothing when the answers are ready to be stored. */
export function takeStep(verdict: Verdict, carried: Carried, intent: string): Turn | undefined {
  const step = carried.step ?? 0;
  const turn = act(verdict, step, ...parseIntent(intent));
  // A refused file is gone, whichever button was pressed, so the person must hear of it now.
  const refusedFiles = refusedFilesIn(verdict);
  if (turn && refusedFiles[0]) return { ...turn, ...firstStop(verdict, refusedFiles, step) };
  return turn ?? next(verdict, carried);
}

/** What a new page carries on. */
export function carryOn(localised: LocalisedForm, carried: Carried, turn: Turn): Carried {
  const { pages, review } = localised.form;
  const step = turn.step ?? carried.step;
  return {
    ...carried,
    step,
    reviewed: review && (carried.reviewed === true || step === pages.length),
    attempt: carried.attempt ?? randomUUID(),
    seed: shuffles(localised.form) ? (carried.seed ?? newSeed(carried.step ?? 0)) : undefined,
  };
}
