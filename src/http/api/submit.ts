import { hasContent } from '../../engine/input.ts';
import { TRAP } from '../../engine/trap.ts';
import { ignoredKeys } from '../../engine/unknown-keys.ts';
import { corsHeaders, homeOf } from '../origins.ts';
import { jsonReply, noticeReply, problemReply, Refusal, type JsonReply } from '../../errors/refusal.ts';
import type { Services } from '../../services/services.ts';
import { discardLeftovers } from '../../intake/uploads/discard.ts';
import { accept, judgeBody } from '../../intake/accept.ts';
import { attemptKey } from '../cookies/attempt.ts';
import { readBody } from '../body/answers.ts';
import { idempotencyKey } from './declared.ts';
import type { Post } from '../../intake/post.ts';
import { asFirstTried } from '../../intake/retry.ts';

/** Only a page names the version, and only a page has somewhere to show an ending or a notice. */
function isFromPage({ declared: { version, channel = 'api' } }: Post): boolean {
  return version !== undefined && channel !== 'api';
}

/** A page's script may have loaded between the two halves of a double click. */
async function keyOfPlainPost(post: Post, digest: string): Promise<string | undefined> {
  const attempt = isFromPage(post) ? await post.lastPost().attemptIfSame(digest) : undefined;
  return attempt && attemptKey(attempt, digest);
}

async function take(services: Services, post: Post): Promise<JsonReply> {
  const { request, localised, declared, current } = post;
  await post.admit();
  const key = idempotencyKey(request);
  const body = await readBody(services, post);
  if (body.refusal) throw body.refusal;
  const isSpam = hasContent(body.input[TRAP]);
  Reflect.deleteProperty(body.input, TRAP);
  const verdict = judgeBody(post, body);
  const { id, repeated } = await accept(services, post, {
    verdict,
    channel: declared.channel ?? 'api',
    isSpam,
    keyFor: key ? async (digest) => (await keyOfPlainPost(post, digest)) ?? key : undefined,
  });
  const ignored = ignoredKeys(verdict);
  const ending = isFromPage(post)
    ? (await import('../../render/ending.ts')).endingForIsland(
        services.site,
        localised,
        verdict,
        homeOf(request, current),
      )
    : undefined;
  const reply = { ok: true, id, ignored: ignored[0] && ignored, ending };
  return jsonReply(repeated ? 200 : 201, reply, corsHeaders(request, [current]));
}

/** A first try is looked for only after a refusal, which spares other posts the query. A stream cannot be read twice. */
async function takeOrRepeat(services: Services, post: Post): Promise<JsonReply> {
  if (post.barred || post.encoding === 'multipart') {
    return take(services, (await asFirstTried(services, post)) ?? post);
  }
  try {
    return await take(services, post);
  } catch (error) {
    const isJudged = error instanceof Refusal && error.status < 429 && post.request.received;
    const retry = isJudged && (await asFirstTried(services, post));
    if (!retry) throw error;
    return take(services, retry).catch((again: unknown) => {
      throw again instanceof Refusal && again.status < 500 ? error : again;
    });
  }
}

/** A post from a script, the island or a tool: the outcome is JSON. */
export async function answerWithJson(services: Services, post: Post): Promise<JsonReply> {
  try {
    return await takeOrRepeat(services, post);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { request, current, localised } = post;
    const notice = isFromPage(post)
      ? await noticeReply(services.site, error, localised.messages, homeOf(request, current))
      : undefined;
    return problemReply(error, corsHeaders(request, [current]), notice);
  } finally {
    if (post.storedFiles.length > 0) await discardLeftovers(services, post);
  }
}
