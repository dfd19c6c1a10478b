import { RateLimiterMemory } from 'rate-limiter-flexible';
import { networkOf } from '../../services/limiter.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Settings } from '../../config/settings.ts';

/** Ten pages, each sent twice. */
const TURNS_PER_SUBMISSION = 20;
/** So that a strict limit on submissions still lets one person through a long form. */
const FEWEST_TURNS = 200;
const STEPS_PER_TURN = 10_000;

/** What one address may have rendered of one form. */
export interface RenderLimit {
  /** Rejects when it has turned too many pages. */
  admitTurn(): Promise<void>;
  /** Giving the answers back with a refusal is a render too, and has an allowance of its own. */
  mayShowAnswers(): Promise<boolean>;
  /** A page that took this many steps counts as several. */
  charge(steps: number): void;
}

/** Counts in memory, because it guards this instance's processor, and must work while the store is down. */
export function createRenderLimit({
  rateLimit,
}: Settings): ((address: string, form: string) => RenderLimit) | undefined {
  if (!rateLimit) return undefined;
  const { seconds } = rateLimit;
  const points = Math.max(FEWEST_TURNS, rateLimit.points * TURNS_PER_SUBMISSION);
  const counter = new RateLimiterMemory({ points, duration: seconds });
  return (address, form) => {
    const sender = `${networkOf(address)} ${form}`;
    return {
      async admitTurn() {
        const { consumedPoints, msBeforeNext } = await counter.penalty(`turn ${sender}`);
        if (consumedPoints <= points) return;
        throw new Refusal(429, `This form turns ${points} pages in ${seconds} seconds for one address.`, {
          notice: 'tooFast',
          headers: { 'Retry-After': String(Math.max(1, Math.ceil(msBeforeNext / 1000))) },
        });
      },
      mayShowAnswers: async () => (await counter.penalty(`refusal ${sender}`)).consumedPoints <= points,
      charge(steps) {
        const turns = Math.floor(steps / STEPS_PER_TURN);
        if (turns) for (const kind of ['turn', 'refusal']) void counter.penalty(`${kind} ${sender}`, turns);
      },
    };
  };
}
