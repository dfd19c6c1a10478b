/** "Forgot password". Asking changes nothing: the password and its sessions end only when the link is used. */
import { explainFailure } from '../delivery/explain.ts';
import { summaryOf } from '../delivery/attempt.ts';
import { createLimiter, networkOf, type Limiter } from '../services/limiter.ts';
import type { Services } from '../services/services.ts';
import { createLink } from '../store/accounts/links.ts';
import { findUser } from '../store/accounts/users.ts';
import { createId } from '../store/id.ts';
import { hashSecret } from '../store/secrets.ts';
import { studioAddress } from './first-run.ts';
import { linkUrl } from './links.ts';
import { tooSoon } from './too-soon.ts';

const HOUR_SECONDS = 60 * 60;
const PATIENCE_MS = 60_000;

const byNetwork = createLimiter('reset-address', 20, HOUR_SECONDS);
// No longer than a link lasts, so whoever is refused has a mail that still works.
const byEmail = createLimiter('reset-account', 3, HOUR_SECONDS);

async function spend(limiter: Limiter, services: Services, key: string, advice: string): Promise<void> {
  const seconds = await limiter.spend(services, key);
  if (seconds > 0) throw tooSoon(seconds, (wait) => `${advice} again in ${wait}.`);
}

export function limitResets(services: Services, address: string): Promise<void> {
  return spend(
    byNetwork,
    services,
    networkOf(address),
    'Too many resets were asked for from your network. Try',
  );
}

async function mailLink({ store, settings, site, log }: Services, email: string): Promise<void> {
  // Before the account is looked for, so that the first load takes its time for any address.
  const { sendMail } = await import('../delivery/mail.ts');
  const user = await findUser(store.db, 'email', email);
  if (!user) return;
  // Never the request's own host, which whoever asks can choose.
  const studioUrl = await studioAddress(store.db, settings, site);
  const token = await createLink(store.db, 'new-password', { user_id: user.id }, HOUR_SECONDS);
  const text = [
    'Someone asked to reset the password of your account in the Askwell Studio. To choose a new one, open this link. It works once, within an hour.',
    linkUrl(studioUrl, 'new-password', token),
    'If that was not you, ignore this mail. Your password stays as it is.\n',
  ].join('\n\n');
  const signal = AbortSignal.timeout(PATIENCE_MS);
  const mail = { to: user.email, id: createId(Date.now()), subject: 'Choose a new password', text, signal };
  const { result, summary } = await sendMail(settings.mail, mail).catch((error: unknown) => ({
    result: 'failed',
    summary: summaryOf(error),
  }));
  if (result !== 'delivered')
    log.error({ outcome: explainFailure('mail', summary) }, 'A mail to reset a password was not sent');
}

/** It ends before the account is looked for, so neither its outcome nor its time tells whether there is one. */
export async function requestReset(services: Services, email: string): Promise<void> {
  const advice = 'Several links were asked for this address. Use the latest mail, or ask';
  await spend(byEmail, services, hashSecret(email), advice);
  mailLink(services, email).catch((err: unknown) =>
    services.log.error({ err }, 'A mail to reset a password was not sent'),
  );
}
