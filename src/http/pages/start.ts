import { randomUUID } from 'node:crypto';
import { shuffles, type Definition } from '../../engine/form.ts';
import { hasStarts } from '../../engine/outcome.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { Start } from '../../intake/post.ts';
import { beginStart, findStart } from '../../intake/starts/start.ts';
import type { FormState } from '../../render/state.ts';
import { clientAddress } from '../client-address.ts';
import type { AppContext } from '../context.ts';
import { isFramed, keptStart, startCookie, type Opening } from '../cookies/start.ts';

async function startFor(
  { env: { services, peer } }: AppContext,
  opening: Opening,
): Promise<Start | undefined> {
  const { request, form } = opening;
  const started = { formId: services.store.formIdOf(form), definition: form };
  const kept = await findStart(services, started, keptStart(opening));
  if (kept && !kept.isSpent) return kept;
  // A frame may keep no cookie, and would then draw at each view. Its page asks for a start itself.
  if (request.method === 'HEAD' || isFramed(opening)) return undefined;
  await services.startLimit?.(clientAddress(peer, request.headers, services.settings), form.handle);
  return beginStart(services, started, { startedAt: new Date().toISOString() });
}

/** What a view shows of this browser's start, and its cookie. Where none can be had, the page is like a static one. */
export async function startOfView(
  context: AppContext,
  form: Definition,
  link: string,
): Promise<{ state?: FormState; headers?: Record<string, string> }> {
  if (!hasStarts(form)) return {};
  const opening = { request: context.req.raw, form, link };
  const start = await startFor(context, opening).catch((error: unknown) => {
    if (error instanceof Refusal) return undefined;
    throw error;
  });
  if (!start) return {};
  const state = {
    start: start.secret,
    assigned: start.assigned,
    seed: shuffles(form) ? start.seed : undefined,
    opened: randomUUID(),
    view: start.id.slice(0, 12),
  };
  return { state, headers: { 'Set-Cookie': startCookie(context.env.services.site, opening, start.secret!) } };
}
