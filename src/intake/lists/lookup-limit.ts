import { RateLimiterMemory } from 'rate-limiter-flexible';
import type { Settings } from '../../config/settings.ts';
import { Refusal } from '../../errors/refusal.ts';
import { networkOf } from '../../services/limiter.ts';

/** Five lists, at a dozen pauses in typing each. */
const LOOKUPS_PER_SUBMISSION = 60;
/** So that a strict limit on submissions still lets one person through a long form. */
const FEWEST_LOOKUPS = 600;
/** Of the server's time, for one address and one form. A search of a long list takes far longer than one of a short. */
const MOST_SHARE = 0.25;

/** Runs a search, or rejects when one address has searched one form's lists too much. */
export type LookupLimit = <Result>(address: string, form: string, search: () => Result) => Promise<Result>;

/** Counts in memory, because it guards this instance's processor. */
export function createLookupLimit({ rateLimit }: Settings): LookupLimit | undefined {
  if (!rateLimit) return undefined;
  const { seconds } = rateLimit;
  const points = Math.max(FEWEST_LOOKUPS, rateLimit.points * LOOKUPS_PER_SUBMISSION);
  const counter = new RateLimiterMemory({ points, duration: seconds });
  return async (address, form, search) => {
    const sender = `${networkOf(address)} ${form}`;
    const { consumedPoints, msBeforeNext } = await counter.penalty(`count ${sender}`);
    const spentMs = (await counter.get(`time ${sender}`))?.consumedPoints ?? 0;
    if (consumedPoints > points || spentMs > seconds * 1000 * MOST_SHARE) {
      const limit = `${points} searches in ${seconds} seconds from one address, and fewer of a long list`;
      throw new Refusal(429, `This form takes ${limit}.`, {
        notice: 'tooFast',
        headers: { 'Retry-After': String(Math.max(1, Math.ceil(msBeforeNext / 1000))) },
      });
    }
    const start = performance.now();
    const result = search();
    await counter.penalty(`time ${sender}`, Math.round(performance.now() - start));
    return result;
  };
}
