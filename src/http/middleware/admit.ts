import type { AppServices, HttpPost, Middleware } from '../context.ts';
import { checkFormOrigin } from './origin.ts';

/**
 * Rejects unless this sender may post now: by their key, their origin and their rate. A retry of what was stored is
 * not barred. A post counts once toward the rate limit, however often this is called.
 */
export async function admit({ settings, rateLimit }: AppServices, post: HttpPost): Promise<void> {
  if (post.barred && !post.firstTry) throw post.barred;
  checkFormOrigin(post, settings);
  post.admission ??= rateLimit?.(post.address, post.current.handle);
  await post.admission;
}

/** A plain post calls `admit` itself, after its body is read, so that a refusal can give the answers back. */
export const admitPost: Middleware = async (context, next) => {
  await admit(context.env.services, context.get('post'));
  await next();
};
