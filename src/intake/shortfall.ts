import type { Unmet } from '../engine/claims.ts';
import { keysOf, type Rule } from '../engine/expression.ts';
import { faultFor, type Fault } from '../engine/faults.ts';
import { placeOf, type Form } from '../engine/form.ts';
import { piped } from '../engine/judge.ts';
import { LIMITS } from '../engine/limits.ts';
import type { LocalisedForm } from '../engine/localised-form.ts';
import { isAsked } from '../engine/paging.ts';
import { fillCounted } from '../engine/plurals.ts';
import { chooseReceipt } from '../engine/receipt.ts';
import type { Answers } from '../engine/submission.ts';
import { isRepeatSlot, type Scope, type Slot, type Verdict } from '../engine/verdict.ts';
import { Refusal } from '../errors/refusal.ts';
import { isReworded } from '../i18n/built-in-messages.ts';
import type { MessageName } from '../i18n/en.ts';
import { hasEditPage, whyNoMail, type MailSetup } from '../services/mail-readiness.ts';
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
function usedLinkWords(localised: LocalisedForm): string {
  return localised.messages[isReworded(localised, 'unique') ? 'unique' : 'inviteUsed']!;
}

/** The places that nobody has. */
function freeIn({ left, held = 0 }: Unmet): number {
  return left - held;
}

function capacityMessage(unmet: Unmet): MessageName {
  if (unmet.held) return freeIn(unmet) > 0 ? 'capacityHeldShort' : 'capacityHeld';
  return unmet.left > 0 ? 'capacityShort' : 'capacity';
}

/** For an email address. Whoever signs up twice usually wants to change something, and their receipt has the link. */
function doubleMessage(verdict: Verdict, { path, left }: Unmet, mail?: MailSetup): MessageName {
  // No other response has it: it is twice in this one.
  if (left > 0) return 'unique';
  const form = verdict.localised.form as Form;
  const hasLink = mail && hasEditPage(form) && !whyNoMail(mail);
  return hasLink && chooseReceipt(form.receipt ?? [], verdict)?.key === path
    ? 'email.uniqueMailed'
    : 'email.unique';
}

function faultOf(verdict: Verdict, unmet: Unmet, mail?: MailSetup): Fault {
  const { kind, path, value } = unmet;
  const { field, type, scope, path: shownAt } = slotAt(verdict, path!)!;
  const { localised } = verdict;
  const labelled = { ...field, label: piped(field.label, scope) || field.key };
  const option = field.options?.[placeOf(field.options, value)];
  const { messages } = localised;
  const fitted = {
    ...messages,
    capacity: fillCounted(messages[capacityMessage(unmet)]!, { number: freeIn(unmet) }, localised.locale),
    unique: type?.isFromLink ? usedLinkWords(localised) : messages.unique!,
    'email.unique': messages[doubleMessage(verdict, unmet, mail)]!,
  };
  const fault = faultFor({ ...localised, messages: fitted }, labelled, shownAt, [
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

function tooFewInForm(verdict: Verdict, unmet: Unmet): Refusal {
  const { amount, left, held } = unmet;
  if (left === 0) return formFull();
  const { form, messages, locale } = verdict.localised;
  const message = held
    ? `These answers need ${amount} places; the response keeps its ${held}, and the form has ${freeIn(unmet)} more.`
    : `These answers need ${amount} places, and the form has ${left} left.`;
  const notice = held ? capacityMessage(unmet) : 'limitShort';
  const values = { number: freeIn(unmet), limit: form.name };
  const field = partyQuestion(verdict, (form as Form).seats)?.path;
  if (!field) return new Refusal(403, message, { notice, values, locale });
  const words = fillCounted(messages[notice]!, values, locale);
  return new Refusal(403, message, { faults: [{ field, code: 'capacity', message: words }] });
}

/**
 * Words the claims that the store could not meet. A form with too few places left is refused as a full one is.
 * `mail` is given for a new response, whose sender may have a receipt for an earlier one.
 */
export function refusalFor(verdict: Verdict, shortfall: Unmet[], mail?: MailSetup): Refusal {
  const ofForm = shortfall.find(({ kind }) => kind === 'form');
  if (ofForm) return tooFewInForm(verdict, ofForm);
  const faults = shortfall.slice(0, LIMITS.namedFields).map((unmet) => faultOf(verdict, unmet, mail));
  const cause =
    shortfall[0]!.kind === 'unique'
      ? 'Another response has given the same answer to'
      : 'There are too few places left in';
  const fields = new Set(faults.slice(0, 5).map(({ field }) => field));
  return new Refusal(400, `${cause}: ${[...fields].join(', ')}.`, { faults });
}
