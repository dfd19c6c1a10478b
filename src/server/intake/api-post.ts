import { hasContent } from '../../engine/input.ts';
import { TRAP } from '../../engine/trap.ts';
import { ignoredKeys } from '../../engine/unknown-keys.ts';
import { corsHeaders, homeOf } from '../origins.ts';
import { jsonReply, problemReply, Refusal, type JsonReply } from '../refusal.ts';
import type { Services } from '../services.ts';
import { accept, judgeBody } from './accept.ts';
import { readBody } from './body.ts';
import { idempotencyKey } from './declared.ts';
import type { Post } from './post.ts';

/** A post from a script, the island or a tool: the outcome is JSON. */
export async function answerWithJson(services: Services, post: Post): Promise<JsonReply> {
  const { request, edition, declared } = post;
  const { channel = 'api' } = declared;
  const cors = corsHeaders(request, [post.current]);
  // Only a page names the version, and only a page has somewhere to show an ending or a notice.
  const isFromPage = declared.version !== undefined && channel !== 'api';
  try {
    await post.admit();
    const key = idempotencyKey(request);
    const body = await readBody(services, post);
    const isSpam = hasContent(body.input[TRAP]);
    Reflect.deleteProperty(body.input, TRAP);
    const verdict = judgeBody(post, body);
    const { id, repeated } = await accept(services, post, {
      verdict,
      channel,
      isSpam,
      keyFor: key ? () => key : undefined,
    });
    const ignored = ignoredKeys(verdict);
    const ending = isFromPage
      ? (await import('../../render/ending.ts')).endingForIsland(
          edition,
          verdict,
          homeOf(request, post.current),
        )
      : undefined;
    return jsonReply(repeated ? 200 : 201, { ok: true, id, ignored: ignored[0] && ignored, ending }, cors);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return problemReply(error, cors, isFromPage ? edition.messages : undefined);
  }
}
