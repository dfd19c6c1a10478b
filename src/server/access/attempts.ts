import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../refusal.ts';
import { hashSecret } from './secrets.ts';

const WINDOW_SECONDS = 15 * 60;

const limiter = (points: number): RateLimiterMemory =>
  new RateLimiterMemory({ points, duration: WINDOW_SECONDS });

const byBoth = limiter(10);
const byAddress = limiter(50);
// Above what one address may spend, so that one stranger cannot lock a person out.
const byAccount = limiter(100);

/** Runs a check of a password, which gives nothing when it fails. Only failures count toward the limits. */
export async function limitFailures<T>(
  address: string,
  email: string,
  attempt: () => Promise<T | undefined>,
): Promise<T | undefined> {
  // What was typed may be of any length.
  const account = hashSecret(email);
  const counters = [
    [byAddress, address],
    [byBoth, `${address} ${account}`],
    [byAccount, account],
  ] as const;
  // Counted beforehand, or guesses sent at once would all pass.
  for (const [counter, key] of counters) {
    await counter.consume(key).catch((state: unknown) => {
      const seconds = Math.ceil((state as RateLimiterRes).msBeforeNext / 1000);
      throw new Refusal(429, `Too many wrong passwords. Try again in ${Math.ceil(seconds / 60)} min.`, {
        headers: { 'Retry-After': String(seconds) },
      });
    });
  }
  const result = await attempt();
  if (result !== undefined) for (const [counter, key] of counters) await counter.reward(key);
  return result;
}
