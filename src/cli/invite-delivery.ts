/** Sends a form's queued mail from the command itself, so that it needs no server, and tells what became of it. */
import { setTimeout as sleep } from 'node:timers/promises';
import { mailTrouble } from '../accounts/invitations/mailing.ts';
import { startDelivering } from '../delivery/worker.ts';
import { createLog } from '../errors/log.ts';
import { counted } from '../i18n/counted.ts';
import { hurryMail, tallyMail, troubledMail, type MailTally } from '../store/invitations/mail.ts';
import type { FormContext } from './with-form.ts';

/** Longer than an attempt can take, after the lease of a killed process has run out. */
const PATIENCE_MS = 30_000;
/** With so many to try again and none sent between, the fault is the mail server's. */
const FAILURES_IN_A_ROW = 10;
const REPORT_EVERY_MS = 5000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function printSome(lines: string[], others: string, most = 20): void {
  for (const line of lines.slice(0, most)) console.error(line);
  if (lines.length > most) console.error(`${others}: ${(lines.length - most).toLocaleString('en')}.`);
}

/** Until each mail has been tried once, by this process or by a server. */
async function untilTried(tally: () => Promise<MailTally>, signal: AbortSignal): Promise<void> {
  let last = await tally();
  let retryingAtSuccess = last.retrying;
  let [changedAt, reportedAt] = [Date.now(), Date.now()];
  while (last.untried > 0 && !signal.aborted && Date.now() - changedAt < PATIENCE_MS) {
    // Counting a long list takes a while itself.
    await sleep(Math.min(100 + (last.untried + last.delivered) / 10, 1000));
    const now = await tally();
    if (now.untried !== last.untried) changedAt = Date.now();
    if (now.delivered > last.delivered) retryingAtSuccess = now.retrying;
    if (now.retrying - retryingAtSuccess >= FAILURES_IN_A_ROW) return;
    last = now;
    if (Date.now() - reportedAt < REPORT_EVERY_MS) continue;
    reportedAt = Date.now();
    console.error(`Mailed ${now.delivered.toLocaleString('en')}; ${now.untried.toLocaleString('en')} to go.`);
  }
}

async function report({ store, formId }: FormContext, since: string): Promise<void> {
  const { delivered, untried, retrying, ended } = await tallyMail(store.db, formId, since);
  const troubled = await troubledMail(store.db, formId, since);
  const lost = troubled.filter(({ state }) => state !== 'pending');
  printSome(
    lost.map((mail) => `Not sent to ${mail.recipient}: ${mailTrouble(mail)}`),
    'Further mails not sent',
    200,
  );
  const waiting = untried + retrying;
  if (ended > 0 && delivered + waiting === 0) throw new Error('Nobody was mailed.');
  console.log(`Mailed ${counted(delivered, 'person', 'people')}.`);
  if (waiting === 0) return;
  const cause = troubled.find(({ state }) => state === 'pending');
  if (cause) console.error(mailTrouble(cause));
  console.log(
    `${counted(waiting, 'mail waits', 'mails wait')} in the outbox. A running server tries for three days; or run this again.`,
  );
}

/** `since` is the command's start. What an earlier run left in the outbox goes too. */
export async function deliverNow(context: FormContext, since: string): Promise<void> {
  const { store, form, formId } = context;
  // A mail is worded from the stored version, and before the first start there is none.
  if ((await store.listVersions(formId)).length === 0) await store.saveVersions([form]);
  await hurryMail(store.db, formId, new Date().toISOString());
  // A mail that is cut off after the mail server has it would be sent again, so Ctrl-C lets those finish.
  const interruption = new AbortController();
  const interrupt = (): void => interruption.abort();
  for (const signal of STOP_SIGNALS) process.once(signal, interrupt);
  const worker = startDelivering({ ...context, log: createLog('error') }, { form: formId });
  try {
    await untilTried(() => tallyMail(store.db, formId, since), interruption.signal);
  } finally {
    await worker.stop();
    for (const signal of STOP_SIGNALS) process.off(signal, interrupt);
  }
  await report(context, since);
}
