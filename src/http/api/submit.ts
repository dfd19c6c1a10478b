/** A post from a script, the island or a tool, which is answered in JSON. */
import { isReceiptComing } from '../../delivery/letters/receipt-choice.ts';
import { assignedAmong } from '../../engine/factors.ts';
import { hasContent } from '../../engine/input.ts';
import { TRAP } from '../../engine/trap.ts';
import { ignoredKeys } from '../../engine/unknown-keys.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { Refusal } from '../../errors/refusal.ts';
import { judgePost, type Accepted, type JudgedPost } from '../../intake/accept.ts';
import { asFirstTried } from '../../intake/retry.ts';
import { withStart } from '../../intake/starts/of-post.ts';
import { finish } from '../../intake/turns/turn.ts';
import { discardLeftovers } from '../../intake/uploads/discard.ts';
import { positionOf } from '../../intake/vacancies.ts';
import { readBody, type Body } from '../body/answers.ts';
import type { AppContext, AppServices, HttpPost, Middleware } from '../context.ts';
import { attemptKey, lastPostFrom } from '../cookies/attempt.ts';
import { loadOnce } from '../load-once.ts';
import { isFromPage } from '../middleware/find-post.ts';
import { jsonResponse } from '../replies.ts';
import { engineFor } from '../../fields/server-engine.ts';
import { editFacts } from './edit-facts.ts';

const endings = loadOnce(() => import('../../render/ending.ts'));
const editEndings = loadOnce(() => import('./edit-ending.ts'));
const plainPosts = loadOnce(() => import('../plain-post/answer.ts'));

function wantsPage({ request, encoding, declared, current }: HttpPost): boolean {
  if (encoding === 'json' || current.kind === 'feedback') return false;
  const accepted = request.headers.get('accept') ?? '';
  return accepted.includes('text/html') || (declared.channel === 'page' && !accepted.includes('json'));
}

/** Answers a browser's own form post with a page, and passes any other on. */
export const plainPost: Middleware = async (context, next) => {
  const post = context.get('post');
  if (!wantsPage(post)) return next();
  return (await plainPosts()).answerWithPage(context.env.services, post);
};

/** A barred post would be refused unread, and a stream cannot be read twice. Other posts are spared the query. */
function isRecalledFirst({ barred, encoding }: HttpPost): boolean {
  return !!barred || encoding === 'multipart';
}

export const recallFirstTry: Middleware = async (context, next) => {
  const post = context.get('post');
  if (isRecalledFirst(post)) context.set('post', (await asFirstTried(context.env.services, post)) ?? post);
  await next();
};

/** A page's script may have loaded between the two halves of a double click. */
async function keyOfPlainPost(
  services: AppServices,
  post: HttpPost,
  digest: string,
): Promise<string | undefined> {
  const attempt = isFromPage(post) ? await lastPostFrom(services, post).attemptIfSame(digest) : undefined;
  return attempt && attemptKey(attempt, digest);
}

async function take(services: AppServices, post: HttpPost): Promise<Response> {
  const body = await readBody(services, post);
  if (body.refusal) throw body.refusal;
  return withStart(services, post, () => takeAnswers(services, post, body));
}

export function judgeSent(services: AppServices, post: HttpPost, body: Body): JudgedPost {
  const { channel = 'api', seed, idempotencyKey: key } = post.declared;
  const isSpam = hasContent(body.input[TRAP]);
  Reflect.deleteProperty(body.input, TRAP);
  const verdict = judgePost(post, body, engineFor(services.catalogue.types));
  return {
    verdict,
    channel,
    seed,
    isSpam,
    keyFor: key ? async (digest) => (await keyOfPlainPost(services, post, digest)) ?? key : undefined,
  };
}

async function takeAnswers(services: AppServices, post: HttpPost, body: Body): Promise<Response> {
  const judged = judgeSent(services, post, body);
  return storedReply(services, post, judged.verdict, await finish(services, post, judged));
}

export async function storedReply(
  services: AppServices,
  post: HttpPost,
  verdict: Verdict,
  { id, repeated, outcome, edit }: Accepted,
): Promise<Response> {
  if (outcome === 'waiting') verdict.position = await positionOf(services, post.formId, { id, outcome });
  if (!post.editing && isReceiptComing(services, post.current, post.localised, verdict))
    verdict.isMailed = true;
  const ignored = ignoredKeys(verdict);
  let ending = isFromPage(post)
    ? (await endings()).endingForIsland(services.site, post.localised, verdict, post.home)
    : undefined;
  if (ending && edit) ending = (await editEndings()).endingWithLink(services, post, verdict, ending, edit);
  return jsonResponse(repeated ? 200 : 201, {
    ok: true,
    id,
    outcome,
    ...(edit && editFacts(services, post, verdict, edit)),
    position: verdict.position,
    assigned: assignedAmong(post.definition, verdict.answers),
    ignored: ignored.length > 0 ? ignored : undefined,
    ending,
  });
}

export async function submit(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  try {
    return await take(services, post);
  } catch (error) {
    // It may repeat what an earlier version took.
    const wasJudged = error instanceof Refusal && error.status < 429 && post.request.received;
    const retry = wasJudged && !isRecalledFirst(post) && (await asFirstTried(services, post));
    if (!retry) throw error;
    return await take(services, retry).catch((again: unknown) => {
      throw again instanceof Refusal && again.status < 500 ? error : again;
    });
  } finally {
    if (post.storedFiles.length > 0) await discardLeftovers(services, post);
  }
}
