import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { KeptPost, LastPosts } from '../store/store.ts';

/** Long enough for an impatient second click, and too short for the next person to fill the form. */
const REMEMBERED_SECONDS = 15;
/** Of all senders' names together. A browser's is about 150 long. */
const MOST_CHARACTERS = 2_000_000;

/**
 * The last plain post of one browser that came with no attempt, as when cookies are blocked or the script has not
 * loaded. Only its address and make tell that browser from others.
 */
export interface LastPost {
  /** The attempt that it was given, if it had these answers. */
  attemptIfSame(digest: string): Promise<string | undefined>;
  /** That attempt, or a new one that is remembered. */
  attemptFor(digest: string): Promise<string>;
  /** The sender has seen the thanks or a fresh form, so equal answers are now another person's. */
  forget(): Promise<void>;
}

export function lastPostsInMemory(): LastPosts {
  const posts = new LRUCache<string, KeptPost>({ maxSize: MOST_CHARACTERS });
  return {
    async keep(sender, post, seconds) {
      const last = posts.get(sender);
      if (last?.digest === post.digest) return last.attempt;
      posts.set(sender, post, { ttl: seconds * 1000, size: sender.length });
      return post.attempt;
    },
    get: async (sender) => posts.get(sender),
    forget: async (sender) => void posts.delete(sender),
  };
}

/** `browser` is its address and its make. */
export function lastPostOf(posts: LastPosts, form: string, browser: string): LastPost {
  const sender = `${form} ${browser}`;
  return {
    async attemptIfSame(digest) {
      const last = await posts.get(sender);
      return last?.digest === digest ? last.attempt : undefined;
    },
    attemptFor: (digest) => posts.keep(sender, { digest, attempt: randomUUID() }, REMEMBERED_SECONDS),
    forget: () => posts.forget(sender),
  };
}
