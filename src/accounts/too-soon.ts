import { Refusal } from '../errors/refusal.ts';

/** A limiter's refusal. `words` makes its message from the wait, such as "3 min". */
export function tooSoon(seconds: number, words: (wait: string) => string): Refusal {
  const headers = { 'Retry-After': String(seconds) };
  return new Refusal(429, words(`${Math.ceil(seconds / 60)} min`), { headers });
}
