/** The page behind a link, for someone with no account. It reads nothing from the query or the session. */
import { h } from 'hastscript';
import { tooSoon } from '../../accounts/too-soon.ts';
import { findOwnedForm } from '../../catalogue/owned-forms.ts';
import { Refusal } from '../../errors/refusal.ts';
import { computeShared } from '../../results/sharing/compute.ts';
import { hasExpired, viewOf } from '../../results/sharing/links.ts';
import { Turns } from '../../results/sharing/turns.ts';
import { createLimiter, networkOf } from '../../services/limiter.ts';
import { findBySecret, type OpenedLink } from '../../store/sharing/links.ts';
import { orRefusal, page } from '../page.ts';
import type { Visit } from '../route.ts';
import { sharedReport } from './shared-report.ts';

const VIEWS_A_MINUTE = 120;
const ASK = 'Ask whoever sent it for a new one.';

interface Drawn {
  html: ArrayBuffer;
  headers: Headers;
}

const byNetwork = createLimiter('shared-summary', VIEWS_A_MINUTE, 60);
const turns = new Turns<Drawn>();

async function workingLink({ services, params }: Visit): Promise<OpenedLink> {
  const link = await findBySecret(services.store.db, params.secret!);
  if (!link) throw new Refusal(404, 'This link is not known. Check that it was copied whole.');
  if (link.revoked_at ?? link.withdrawn_at) throw new Refusal(410, `This link has been revoked. ${ASK}`);
  if (hasExpired(link)) throw new Refusal(410, `This link has expired. ${ASK}`);
  return link;
}

/** Drawing can cost more than counting, so readers share the page too. Nothing in it is one reader's own. */
async function draw(visit: Visit, link: OpenedLink, signal: AbortSignal): Promise<Drawn> {
  const { services } = visit;
  const form = await findOwnedForm(services, link.workspace, link.handle);
  if (!form) throw new Refusal(410, `The form of this link is gone. ${ASK}`);
  const view = viewOf(link);
  const shared = await orRefusal(() => computeShared(services.store, form, view, { signal }));
  // The cause would quote the filter.
  if (shared instanceof Refusal)
    throw shared.status === 400
      ? new Refusal(409, `The form has changed, so this link no longer fits it. ${ASK}`)
      : shared;
  const actions = h('button.print', { type: 'button', hidden: true }, 'Print');
  const drawn = page(
    visit,
    { title: link.name, actions, isForGuests: true },
    sharedReport(form, view, shared),
  );
  return { html: await drawn.arrayBuffer(), headers: drawn.headers };
}

async function report(visit: Visit): Promise<Response> {
  const { services, request, address } = visit;
  const seconds = await byNetwork.spend(services, networkOf(address));
  if (seconds > 0)
    throw tooSoon(seconds, (wait) => `Too many pages were opened from your network. Try again in ${wait}.`);
  const link = await workingLink(visit);
  const { html, headers } = await turns.take(link.id, request.signal, (signal) => draw(visit, link, signal));
  // It may have been revoked during a long wait.
  await workingLink(visit);
  return new Response(new Uint8Array(html), { headers: new Headers(headers) });
}

export async function readerPage(asked: Visit): Promise<Response> {
  const visit = { ...asked, query: {}, person: undefined };
  const reply = await orRefusal(() => report(visit));
  if (!(reply instanceof Refusal)) return reply;
  const title = [429, 503].includes(reply.status) ? 'Please wait a moment' : 'This link does not work';
  return page(visit, { title, refusal: reply, narrow: true, isForGuests: true }, h('p', reply.message));
}
