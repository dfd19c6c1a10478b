import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';

/** Rejects with a refusal when one address has sent too much to one form. */
export type RateLimit = (address: string, form: string) => Promise<unknown>;

export function createRateLimit({ rateLimit }: Settings): RateLimit | undefined {
  if (!rateLimit) return undefined;
  const { points, seconds } = rateLimit;
  const limiter = new RateLimiterMemory({ points, duration: seconds });
  return (address, form) =>
    limiter.consume(`${address} ${form}`).catch((state: unknown) => {
      const wait = Math.max(1, Math.ceil((state as RateLimiterRes).msBeforeNext / 1000));
      throw new Refusal(
        429,
        `This form takes ${points} submissions in ${seconds} seconds from one address.`,
        {
          notice: 'tooFast',
          headers: { 'Retry-After': String(wait) },
        },
      );
    });
}
