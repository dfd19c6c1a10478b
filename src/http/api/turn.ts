/** A page turn from the island, a tool or a script that draws its own pages. */
import { Refusal, storeDown } from '../../errors/refusal.ts';
import { findStart } from '../../intake/starts/start.ts';
import { readStart } from '../../intake/starts/of-post.ts';
import { forgetPartial } from '../../intake/turns/partial.ts';
import { takeTurn } from '../../intake/turns/turn.ts';
import { discardLeftovers } from '../../intake/uploads/discard.ts';
import { assigns } from '../../engine/drawn.ts';
import { readBody } from '../body/answers.ts';
import type { AppContext, AppServices, HttpPost } from '../context.ts';
import { admit } from '../middleware/admit.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { jsonResponse } from '../replies.ts';
import { stepNamedIn } from './named-page.ts';
import { judgeSent, storedReply } from './submit.ts';

/** It shares the allowance of pages that are turned with scripts off, and leaves that of submissions alone. */
export async function admitTurn({ renderLimit }: AppServices, { address, current }: HttpPost): Promise<void> {
  await renderLimit?.(address, current.handle).admitTurn();
}

export async function turnPage(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  if (post.barred) throw post.barred;
  checkFormOrigin(post, services.settings);
  await admitTurn(services, post);
  const to = stepNamedIn(context);
  await readStart(services, post);
  if (!post.start && assigns(post.definition))
    throw new Refusal(400, 'This form assigns conditions, so a turn must name its start in the query.');
  try {
    const body = await readBody(services, post);
    if (body.refusal) throw body.refusal;
    const judged = judgeSent(services, post, body);
    const ended = await takeTurn(services, post, judged, { to, admit: () => admit(services, post) });
    return ended ? await storedReply(services, post, judged.verdict, ended) : jsonResponse(200, { ok: true });
  } finally {
    if (post.storedFiles.length > 0) await discardLeftovers(services, post);
  }
}

/** Start again. Only the person knows their start, so only they can take its unfinished answers back. */
export async function withdrawTurns(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  checkFormOrigin(post, services.settings);
  await admitTurn(services, post);
  post.start = await findStart(services, post, post.declared.start, false);
  await forgetPartial(services, post).catch(storeDown(services.log));
  return new Response(null, { status: 204 });
}
