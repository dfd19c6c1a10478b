import type { ElementContent } from 'hast';
import { h } from 'hastscript';
import { isTurnedAway } from '../../engine/submission.ts';
import { fillIn } from '../../engine/localised-form.ts';
import { withOutcome } from '../../engine/outcome.ts';
import { isAsked } from '../../engine/paging.ts';
import type { Outcome } from '../../engine/submission.ts';
import { isRepeatSlot, type Slot, type Verdict } from '../../engine/verdict.ts';
import { instanceName } from '../../fields/repeat/answer.ts';
import type { MessageName } from '../../i18n/en.ts';
import { markdown } from '../../markup/markdown.ts';
import { createQuoter, type Quoter } from './inert.ts';
import type { Letter } from './letter.ts';
import type { ChosenReceipt } from '../../engine/receipt.ts';

export type Occasion = 'arrived' | 'edited' | 'placed' | 'cancelled' | 'cancelledByOwner' | 'readdressed';

const MOST_ANSWERS = 40;

/** The heading, and the sentence that says what happened. */
const NEWS: Record<Exclude<Occasion, 'arrived'>, [MessageName, MessageName]> = {
  edited: ['mail.changedTitle', 'mail.changed'],
  placed: ['placedTitle', 'mail.placed'],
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
function answersOf(verdict: Verdict, addressKey: string, quoter: Quoter): Letter['answers'] {
  const given = [...verdict.slots.values()].filter(
    (slot) => isAsked(slot) && slot.value !== undefined && !slot.instances && slot.path !== addressKey,
  );
  const rows = given
    .slice(0, MOST_ANSWERS)
    .map((slot) => ({ label: labelOf(slot, quoter), text: quoter.answer(slot) }));
  const number = given.length - rows.length;
  const more = { label: fillIn(verdict.localised.messages['mail.more']!, { number }), text: '…' };
  return number > 0 ? [...rows, more] : rows;
}

export function receiptLetter(occasion: Occasion, { key, words }: ChosenReceipt, verdict: Verdict): Letter {
  const { outcome, localised } = verdict;
  const { messages, form } = localised;
  const [title, sentence] = occasion === 'arrived' ? arrival(outcome) : NEWS[occasion];
  const heading = messages[title]!;
  const subject = `${heading} – ${form.name}`;
  const say = (name: MessageName): ElementContent => h('p', messages[name]);
  if (occasion === 'readdressed') return { subject, heading, body: [say(sentence)] };

  const quoter = createQuoter();
  const own = words?.text ? authorsText(words.text, verdict, quoter) : [];
  // The author wrote for the arrival, so a mail about a change says what changed before their words.
  const isAuthors = occasion === 'arrived' || outcome === 'cancelled';
  const body = isAuthors && own.length > 0 ? own : [say(sentence), ...own];
  if (occasion === 'edited' && outcome === 'waiting' && own.length === 0) body.push(say('mail.waiting'));
  const hasAnswers = outcome !== 'cancelled' && !isTurnedAway(outcome);
  return {
    subject: words?.subject ? (isAuthors ? words.subject : `${heading} – ${words.subject}`) : subject,
    heading,
    body,
    answers: hasAnswers ? answersOf(verdict, key, quoter) : undefined,
    note: messages['mail.why'],
  };
}
