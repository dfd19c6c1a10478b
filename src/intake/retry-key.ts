/** The idempotency key under which a post is stored, and by which its retry is known. */
import { inviteKey } from '../store/form-keys.ts';
import { sealedId } from '../store/sealed-values.ts';
import { hashSecret } from '../store/secrets.ts';
import type { Post } from './post.ts';
import { isStartSecret } from './starts/start.ts';

/** An invitation and saved answers each serve one response, whatever key the sender names. */
export function singleUseKey({ invite, resuming }: Post): string | undefined {
  if (invite) return inviteKey(invite);
  return resuming && `resumed ${sealedId(resuming)}`;
}

/** For a post with no other key. */
export function startKey({ declared: { start } }: Post): string | undefined {
  return isStartSecret(start) ? `start ${hashSecret(start)}` : undefined;
}

/** Of a post that is answered in JSON. A plain post's own key depends on its answers. */
export function retryKeyOf(post: Post): string | undefined {
  return singleUseKey(post) ?? post.declared.idempotencyKey ?? startKey(post);
}
