import { createLimiter, networkOf } from '../services/limiter.ts';
import { Refusal } from '../errors/refusal.ts';
import type { Services } from '../services/services.ts';

/** Rejects with a refusal when one address has sent too much to one form, or the store cannot count. */
export type RateLimit = (address: string, form: string) => Promise<unknown>;

/** Starts are counted apart, so that people who only look use up nobody's submit. */
export function createRateLimit(
  services: Pick<Services, 'settings' | 'store' | 'log'>,
  counted: 'submit' | 'start' = 'submit',
): RateLimit | undefined {
  if (!services.settings.rateLimit) return undefined;
  const { points, seconds } = services.settings.rateLimit;
  const limiter = createLimiter(counted, points, seconds);
  const things = counted === 'start' ? 'starts' : 'submissions';
  return async (address, form) => {
    const wait = await limiter.spend(services, `${networkOf(address)} ${form}`);
    if (!wait) return;
    throw new Refusal(429, `This form takes ${points} ${things} in ${seconds} seconds from one address.`, {
      notice: 'tooFast',
      headers: { 'Retry-After': String(wait) },
    });
  };
}
