import type { Unmet } from '../engine/claims.ts';
import { keysOf, type Rule } from '../engine/expression.ts';
import { faultFor, type Fault } from '../engine/faults.ts';
import { placeOf, type Form } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import { LIMITS } from '../engine/limits.ts';
import { fillIn, type LocalisedForm } from '../engine/localised-form.ts';
import { isAsked } from '../engine/paging.ts';
import type { Answers } from '../engine/submission.ts';
import { isRepeatSlot, type Scope, type Slot, type Verdict } from '../engine/verdict.ts';
import { Refusal } from '../errors/refusal.ts';
import { BUILT_IN_MESSAGES } from '../i18n/built-in-messages.ts';
import { en } from '../i18n/en.ts';
import { formFull } from './availability.ts';

/** The store numbers a repeat's instances as they are stored, without the blank ones that the person still sees. */
function slotAt(scope: Scope, path: string): Slot | undefined {
  const [, key = path, index, rest] = /^([^[]+)\[(\d+)]\.(.+)$/.exec(path) ?? [];
  const slot = scope.slots.get(scope.prefix + key);
  if (!rest || !isRepeatSlot(slot)) return slot;
  const answers = (slot.value as Answers[])[Number(index)];
  return slotAt(
    slot.instances.find((instance) => instance.answers === answers)!,
    rest,
  );
}

/** The built-in words are about an answer, which nobody gave to a hidden field. The author's own stay. */
function usedLinkWords({ locale, messages }: LocalisedForm): string {
  const builtIn = BUILT_IN_MESSAGES[new Intl.Locale(locale).language]?.unique ?? en.unique;
  return messages.unique === builtIn ? messages.inviteUsed! : messages.unique!;
}

function faultOf(verdict: Verdict, { kind, path, value, left }: Unmet): Fault {
  const { field, type, scope, path: shownAt } = slotAt(verdict, path!)!;
  const { localised } = verdict;
  const labelled = { ...field, label: piped(field.label, scope) || field.key };
  const option = field.options?.[placeOf(field.options, value)];
  const { messages } = localised;
  const capacity = left > 0 ? fillIn(messages.capacityShort!, { number: left }) : messages.capacity!;
  const unique = type?.isFromLink ? usedLinkWords(localised) : messages.unique!;
  const fault = faultFor({ ...localised, messages: { ...messages, capacity, unique } }, labelled, shownAt, [
    kind === 'unique' ? 'unique' : 'capacity',
    piped(option?.label ?? option?.value ?? '', scope),
  ]);
  return { ...fault, message: scope.title + fault.message };
}

/** The first question that decides the size of the party, which is where the person can make it smaller. */
function partyQuestion(verdict: Verdict, rule: Rule | undefined): Slot | undefined {
  for (const slot of rule ? keysOf(rule).flatMap((key) => verdict.slots.get(key) ?? []) : []) {
    const asked = slot.field.value ? partyQuestion(verdict, slot.field.value) : isAsked(slot) && slot;
    if (asked) return asked;
  }
  return undefined;
}

/** Words the claims that the store could not meet. A form with too few places left is refused as a full one is. */
export function refusalFor(verdict: Verdict, shortfall: Unmet[]): Refusal {
  const ofForm = shortfall.find(({ kind }) => kind === 'form');
  if (ofForm?.left === 0) return formFull();
  if (ofForm) {
    const message = `These answers need ${ofForm.amount} places, and the form has ${ofForm.left} left.`;
    const values = { number: String(ofForm.left) };
    const field = partyQuestion(verdict, (verdict.localised.form as Form).seats)?.path;
    if (!field) return new Refusal(403, message, { notice: 'limitShort', values });
    const words = fillIn(verdict.localised.messages.limitShort!, values);
    return new Refusal(403, message, { faults: [{ field, code: 'capacity', message: words }] });
  }
  const faults = shortfall.slice(0, LIMITS.namedFields).map((unmet) => faultOf(verdict, unmet));
  const cause =
    shortfall[0]!.kind === 'unique'
      ? 'Another response has given the same answer to'
      : 'There are too few places left in';
  const fields = new Set(faults.slice(0, 5).map(({ field }) => field));
  return new Refusal(400, `${cause}: ${[...fields].join(', ')}.`, { faults });
}
