/** A page of a form with a `funnel` reports that it was seen, begun or turned. The request carries no answer. */
import { hash } from 'node:crypto';
import { whyShut } from '../../intake/availability.ts';
import { findStart } from '../../intake/starts/start.ts';
import { countInFunnel } from '../../intake/turns/funnel.ts';
import type { AppContext, HttpPost } from '../context.ts';
import { lastSent } from '../cookies/sent.ts';
import { checkFormOrigin } from '../middleware/origin.ts';
import { stepNamedIn } from './named-page.ts';
import { admitTurn } from './turn.ts';

/** Nobody is looking at the page yet, and may never. */
function isSpeculative({ method, headers }: Request): boolean {
  const purpose = headers.get('sec-purpose') ?? headers.get('purpose') ?? headers.get('x-moz') ?? '';
  return method === 'HEAD' || /prefetch|prerender/.test(purpose);
}

/** Whether the request counts. If so, the post has its start, where it names one. */
async function prepare({ env: { services } }: AppContext, post: HttpPost): Promise<boolean> {
  const { request, current, definition, localised, declared, barred } = post;
  if (!definition.funnel || barred || isSpeculative(request)) return false;
  if (whyShut(services, current, localised.locale)) return false;
  await admitTurn(services, post);
  post.start = await findStart(services, post, declared.start, false);
  return declared.start === undefined || !!post.start;
}

/** From the island, which has a start. With `page`, that page was reached. */
export async function countProgress(context: AppContext): Promise<Response> {
  const { services } = context.env;
  const post = context.get('post');
  checkFormOrigin(post, services.settings);
  const step = stepNamedIn(context);
  if ((await prepare(context, post)) && post.start)
    countInFunnel(services, post, step === undefined ? [] : [step]);
  return new Response(null, { status: 204 });
}

/**
 * From a page with scripts off, as an image. A static page has no start, so a reload is told by the browser's cache:
 * the tag is the same for everyone on one day, until that browser has sent a response.
 */
export async function countView(context: AppContext): Promise<Response> {
  const post = context.get('post');
  const { headers } = post.request;
  const day = new Date().toISOString().slice(0, 10);
  const tag = `"${hash('sha256', `${day} ${lastSent(headers.get('cookie'))}`).slice(0, 12)}"`;
  const caching = { 'Cache-Control': 'private, no-cache', ETag: tag };
  if (headers.get('if-none-match')?.includes(tag))
    return new Response(null, { status: 304, headers: caching });
  const counts = await prepare(context, post);
  if (counts) countInFunnel(context.env.services, post, []);
  return new Response('<svg xmlns="http://www.w3.org/2000/svg"/>', {
    headers: { 'Content-Type': 'image/svg+xml', ...(counts && caching) },
  });
}
