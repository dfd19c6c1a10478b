/** A page's question whether another response holds its link's `unique` values. */
import { firstTryOf } from '../../intake/retry.ts';
import { linkFaultOf, whyLinkOfPostUsed } from '../../intake/used-link.ts';
import { noticeForms } from '../../render/notice.ts';
import type { AppContext } from '../context.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { jsonResponse } from '../replies.ts';
import { admitTurn } from './turn.ts';

export async function checkLink(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  if (post.barred) throw post.barred;
  checkFormOrigin(post, services.settings);
  await admitTurn(services, post);
  const used = await whyLinkOfPostUsed(services, post, context.req.query('link') ?? '');
  // The page's own draft may be that response, whose reply was lost.
  const fault = used && !(await firstTryOf(services, post)) && linkFaultOf(used, post.localised);
  const usedHtml = fault ? noticeForms(services.site, fault.message, post.home).html : undefined;
  return jsonResponse(200, { ok: true, usedHtml });
}
