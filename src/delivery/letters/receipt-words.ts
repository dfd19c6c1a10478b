import type { ElementContent } from 'hast';
import { h } from 'hastscript';
import { isTurnedAway } from '../../engine/submission.ts';
import { fillCounted } from '../../engine/plurals.ts';
import { withOutcome } from '../../engine/outcome.ts';
import { isAsked } from '../../engine/paging.ts';
import type { Outcome } from '../../engine/submission.ts';
import { isPlaced } from '../../engine/places-asked.ts';
import { hasCapacity } from '../../engine/vacancies.ts';
import { isRepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import type { MessageName } from '../../i18n/en.ts';
import type { FullLocalisedForm } from '../../i18n/localise.ts';
import { markdown } from '../../markup/markdown.ts';
import { waitingLines } from '../../render/ending.ts';
import { createQuoter, type Quoter } from './inert.ts';
import type { Letter } from './letter.ts';
import type { ChosenReceipt } from '../../engine/receipt.ts';

export type Occasion =
  | 'arrived'
  | 'edited'
  | 'placed'
  | 'reinstated'
  | 'admitted'
  | 'cancelled'
  | 'cancelledByOwner'
  | 'readdressed';

const MOST_ANSWERS = 40;

/** Where they give a place, the heading says so. */
const WAYS_IN: Occasion[] = ['arrived', 'reinstated', 'admitted'];

/** The heading, and the sentence that says what happened. */
const NEWS: Record<Exclude<Occasion, 'arrived'>, [MessageName, MessageName]> = {
  edited: ['mail.changedTitle', 'mail.changed'],
  placed: ['placedTitle', 'mail.placed'],
  reinstated: ['yourResponse', 'mail.restored'],
  admitted: ['yourResponse', 'mail.admitted'],
  cancelled: ['mail.cancelledTitle', 'mail.cancelled'],
  cancelledByOwner: ['mail.cancelledTitle', 'mail.cancelledByOwner'],
  readdressed: ['mail.readdressedTitle', 'mail.readdressed'],
};

function arrival(outcome: Outcome | undefined): [MessageName, MessageName] {
  if (outcome === 'waiting') return ['waitingTitle', 'mail.waiting'];
  if (outcome === 'screened') return ['thanksTitle', 'thanksScreened'];
  return ['thanksTitle', outcome === 'over_quota' ? 'thanksOverQuota' : 'thanks'];
}

/** Answers go in after the Markdown is parsed, and only into its text, so none reaches a link's address. */
function authorsText(source: string, verdict: Verdict, quoter: Quoter): ElementContent[] {
  const fill = (node: ElementContent): ElementContent => {
    if (node.type === 'element') return { ...node, children: node.children.map(fill) };
    return node.type === 'text' ? { ...node, value: quoter.piped(node.value, verdict) } : node;
  };
  return markdown(withOutcome(source, verdict), 2).map(fill);
}

function labelOf({ field, scope, parent }: Slot, quoter: Quoter): string {
  const label = quoter.piped(field.label, scope) || field.key;
  let repeat = parent;
  while (repeat && !isRepeatSlot(repeat)) repeat = repeat.parent;
  return repeat ? `${instanceName(repeat, repeat.instances.indexOf(scope))}: ${label}` : label;
}

/** Only what the person saw and answered: no hidden value, and no condition that a study assigned. */
function answersOf(verdict: Verdict, isListed: (slot: Slot) => boolean, quoter: Quoter): Letter['answers'] {
  const given = [...verdict.slots.values()].filter(
    (slot) => isAsked(slot) && slot.value !== undefined && !slot.instances && isListed(slot),
  );
  const rows = given
    .slice(0, MOST_ANSWERS)
    .map((slot) => ({ label: labelOf(slot, quoter), text: quoter.answer(slot) }));
  const number = given.length - rows.length;
  const { messages, locale } = verdict.localised;
  const more = { label: fillCounted(messages['mail.more']!, { number }, locale), text: '…' };
  return number > 0 ? [...rows, more] : rows;
}

export function receiptLetter(
  occasion: Occasion,
  { key, words }: ChosenReceipt,
  localised: FullLocalisedForm,
  verdict: Verdict,
): Letter {
  const { outcome } = verdict;
  const { messages, form } = localised;
  const [title, sentence] = occasion === 'arrived' ? arrival(outcome) : NEWS[occasion];
  const heading = messages[WAYS_IN.includes(occasion) && isPlaced(form, verdict) ? 'placedTitle' : title]!;
  const subject = `${heading} – ${form.name}`;
  const say = (name: MessageName): ElementContent => h('p', messages[name]);
  if (occasion === 'readdressed') return { subject, heading, body: [say(sentence)] };

  const quoter = createQuoter();
  const own = words?.text ? authorsText(words.text, verdict, quoter) : [];
  // The author wrote for the arrival, so a mail about a change says what changed before their words.
  const isAuthors = occasion === 'arrived' || outcome === 'cancelled';
  const body = isAuthors && own.length > 0 ? own : [say(sentence), ...own];
  if (occasion === 'edited' && outcome === 'waiting' && own.length === 0) body.push(say('mail.waiting'));
  body.push(...waitingLines(localised, verdict));
  // A cancellation names only the places that were given up.
  const isListed = ({ field, path }: Slot): boolean =>
    outcome === 'cancelled' ? hasCapacity(field) : path !== key;
  return {
    subject: isAuthors && words?.subject ? words.subject : subject,
    heading,
    body,
    answers: isTurnedAway(outcome) ? undefined : answersOf(verdict, isListed, quoter),
    note: messages['mail.why'],
  };
}
