import { hash, randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';

/** Long enough for an impatient second click, and too short for the next person to fill the form. */
const REMEMBERED_MS = 15_000;
const MOST_SENDERS = 10_000;

/**
 * The last plain post of one browser that came with no attempt, as when cookies are blocked or the script has not
 * loaded. Only its address and make tell that browser from others, and they stay in this process's memory.
 */
export interface LastPost {
  /** The attempt that it was given, if it had these answers. */
  attemptIfSame(digest: string): string | undefined;
  /** That attempt, or a new one that is remembered. */
  attemptFor(digest: string): string;
  /** The sender has seen the thanks or a fresh form, so equal answers are now another person's. */
  forget(): void;
}

interface Remembered {
  digest: string;
  attempt: string;
}

export function createLastPosts(): (form: string, address: () => string, request: Request) => LastPost {
  const posts = new LRUCache<string, Remembered>({ max: MOST_SENDERS, ttl: REMEMBERED_MS });
  return (form, address, { headers }) => {
    const sender = (): string => hash('sha1', `${form} ${address()} ${headers.get('user-agent')}`);
    function attemptIfSame(digest: string): string | undefined {
      const last = posts.size > 0 ? posts.get(sender()) : undefined;
      return last?.digest === digest ? last.attempt : undefined;
    }
    return {
      attemptIfSame,
      attemptFor(digest) {
        const known = attemptIfSame(digest);
        if (known) return known;
        const attempt = randomUUID();
        posts.set(sender(), { digest, attempt });
        return attempt;
      },
      forget: () => void posts.delete(sender()),
    };
  };
}
