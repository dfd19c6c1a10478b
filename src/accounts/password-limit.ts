import { createLimiter, networkOf, type LimiterServices } from '../services/limiter.ts';
import { passwordStamp } from '../store/accounts/users.ts';
import { hashSecret } from '../store/secrets.ts';
import { tooSoon } from './too-soon.ts';

const WINDOW_SECONDS = 15 * 60;

const byBoth = createLimiter('sign-in-both', 10, WINDOW_SECONDS);
const byAddress = createLimiter('sign-in-address', 50, WINDOW_SECONDS);
// Above what one address may spend, so that one stranger cannot lock a person out.
const byAccount = createLimiter('sign-in-account', 100, WINDOW_SECONDS);

/** Runs a check of a password, which gives nothing when it fails. Only failures count toward the limits. */
export async function limitFailures<T>(
  services: LimiterServices,
  address: string,
  email: string,
  attempt: () => Promise<T | undefined>,
): Promise<T | undefined> {
  // Guesses count against one password, so a reset by any process starts afresh on every instance.
  const account = hashSecret(`${email} ${await passwordStamp(services.store.db, email)}`);
  const network = networkOf(address);
  const counters = [
    [byAddress, network],
    [byBoth, `${network} ${account}`],
    [byAccount, account],
  ] as const;
  // Counted beforehand, or guesses sent at once would all pass.
  for (const [index, [counter, key]] of counters.entries()) {
    const seconds = await counter.spend(services, key);
    if (seconds === 0) continue;
    // No guess was made. Trying a locked account must not lock the network too, which a reset could not undo.
    for (const [earlier, earlierKey] of counters.slice(0, index)) await earlier.refund(services, earlierKey);
    throw tooSoon(seconds, (wait) =>
      counter === byAddress
        ? `Too many wrong passwords came from your network. Try again in ${wait}.`
        : `Too many wrong passwords. Try again in ${wait}, or reset the password, which ends the wait.`,
    );
  }
  const result = await attempt();
  if (result !== undefined) for (const [counter, key] of counters) await counter.refund(services, key);
  return result;
}
