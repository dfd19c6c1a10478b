/** The mail that tells a person what became of their response. */
import { editUrl } from '../../config/urls.ts';
import type { Definition } from '../../engine/form.ts';
import { recall } from '../../engine/recall.ts';
import { chooseReceipt, type ChosenReceipt } from '../../engine/receipt.ts';
import { isTurnedAway, type StoredSubmission } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { SERVER_ENGINE } from '../../fields/server-engine.ts';
import { localise, type FullLocalisedForm } from '../../i18n/localise.ts';
import { editLinkOf } from '../../services/edit-links.ts';
import { queueReaddressed, wasMailed } from '../../store/deliveries/mail.ts';
import type { Delivery } from '../../store/deliveries/tables.ts';
import { plainAddress } from '../address.ts';
import { revisionOf, type Revision } from '../revision.ts';
import type { DeliveryServices } from '../services.ts';
import type { Addressed, Withheld } from './letter.ts';
import { hasEditPage } from '../../services/mail-readiness.ts';
import { receiptLetter, type Occasion } from './receipt-words.ts';

interface Reading extends ChosenReceipt {
  localised: FullLocalisedForm;
  verdict: Verdict;
}

/** A change is told in the live version's words, which may have a new date or venue, if those fit the answers. */
export async function readReceipt(
  { store }: DeliveryServices,
  { form, event }: Pick<Delivery, 'form' | 'event'>,
  live: Definition,
  submission: StoredSubmission,
): Promise<Reading | undefined> {
  const answered =
    submission.version === live.version ? live : (await store.getVersion(form, submission.version))!;
  const localised = localise(answered, submission.locale);
  const verdict = recall(SERVER_ENGINE, localised, submission);
  const [own, latest] = [localised.form.receipt, localise(live, submission.locale).form.receipt];
  const fitting = (event ? [latest, own] : [own, latest]).find((receipts) =>
    receipts?.every(({ to }) => verdict.slots.has(to)),
  );
  const chosen = fitting && chooseReceipt(fitting, verdict);
  return chosen && { ...chosen, localised, verdict };
}

function isSameMailbox(one: Reading, other?: Reading): boolean {
  return !!other && plainAddress(one.address) === plainAddress(other.address);
}

function occasionOf({ event }: Delivery, { submission, change }: Revision): Occasion {
  if (event === 'readdressed') return event;
  if (submission.outcome === 'cancelled') return change?.by ? 'cancelledByOwner' : 'cancelled';
  if (!event || event === 'restored' || isTurnedAway(submission.outcome)) return 'arrived';
  if (change?.from === submission.outcome) return 'edited';
  if (change?.from === 'cancelled') return 'reinstated';
  return change?.from === 'over_quota' ? 'admitted' : 'placed';
}

/** Nothing where there is no mail to send, and so none to log. */
export async function addressReceipt(
  services: DeliveryServices,
  mail: Delivery,
  live: Definition,
): Promise<Addressed | Withheld | undefined> {
  const { store } = services;
  const revision = live.receipt && (await revisionOf(store, mail.submission_id!, mail.revision));
  if (!revision) return undefined;
  const { submission, before, later } = revision;
  if (submission.outcome === 'cancelled' && isTurnedAway(before?.outcome)) return undefined;
  const occasion = occasionOf(mail, revision);
  const isToFormer = occasion === 'readdressed';
  const reading = await readReceipt(services, mail, live, isToFormer ? before! : submission);

  const former = mail.event === 'edited' && before && (await readReceipt(services, mail, live, before));
  if (former && !isSameMailbox(former, reading) && (await wasMailed(store.db, mail, former.address)))
    await queueReaddressed(store.db, mail, former.address);

  if (!reading) return undefined;
  if (submission.status === 'spam') return { withheld: 'The submission is marked as spam.' };
  const isNews = !!mail.event && mail.event !== 'edited' && !isToFormer && occasion !== 'cancelled';
  if (later && !isToFormer) {
    // A retry could arrive after the mail that replaces it, and a mistyped address should not get the link.
    const today = await readReceipt(services, mail, live, { ...later, outcome: submission.outcome });
    const isStillNews = isNews && later.outcome === submission.outcome;
    if ((mail.outcome !== null && !isStillNews) || !isSameMailbox(reading, today))
      return { withheld: 'The submission changed while this waited, so it is out of date.' };
  }
  const { address, localised, verdict } = reading;
  const hasLink = hasEditPage(live) && !isToFormer && ['complete', 'waiting'].includes(submission.outcome);
  return {
    to: address,
    localised,
    needsOrigin: hasEditPage(live),
    isNews,
    async write() {
      const letter = receiptLetter(occasion, reading, localised, verdict);
      const secret = hasLink && (await editLinkOf(services, submission));
      if (!secret) return letter;
      const { locale, messages } = localise(live, submission.locale);
      const action = { label: messages['mail.edit']!, path: editUrl(services.site, live, locale, secret) };
      return { ...letter, action, note: `${messages['mail.private']} ${letter.note}` };
    },
  };
}
