import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Settings } from '../../config/settings.ts';
import { Refusal } from '../../errors/refusal.ts';
import { networkOf } from '../../services/limiter.ts';

/** Five lists, at a dozen pauses in typing each. */
const LOOKUPS_PER_SUBMISSION = 60;
/** So that a strict limit on submissions still lets one person through a long form. */
const FEWEST_LOOKUPS = 600;

/** Rejects when one address has searched one form's lists too often. */
export type LookupLimit = (address: string, form: string) => Promise<void>;

/** Counts in memory, because it guards this instance's processor. */
export function createLookupLimit({ rateLimit }: Settings): LookupLimit | undefined {
  if (!rateLimit) return undefined;
  const { seconds } = rateLimit;
  const points = Math.max(FEWEST_LOOKUPS, rateLimit.points * LOOKUPS_PER_SUBMISSION);
  const counter = new RateLimiterMemory({ points, duration: seconds });
  return async (address, form) => {
    const { consumedPoints, msBeforeNext } = await counter.penalty(`${networkOf(address)} ${form}`);
    if (consumedPoints <= points) return;
    throw new Refusal(429, `This form takes ${points} searches in ${seconds} seconds from one address.`, {
      notice: 'tooFast',
      headers: { 'Retry-After': String(Math.max(1, Math.ceil(msBeforeNext / 1000))) },
    });
  };
}
