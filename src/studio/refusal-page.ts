import { h } from 'hastscript';
import { PATHS } from '../config/urls.ts';
import type { Refusal } from '../errors/refusal.ts';
import { page, redirect } from './page.ts';
import type { Visit } from './route.ts';

const TITLES: Record<number, string> = { 403: 'Not allowed', 404: 'Not found', 413: 'Too much was sent' };

export function refusalPage(visit: Visit, refusal: Refusal): Response {
  const { request } = visit;
  if (refusal.status === 401) {
    const { pathname, search } = new URL(request.url);
    // An app is waiting for the consent, whose page has the address of its post.
    const hasPage = request.method === 'GET' || pathname === encodeURI(visit.url(PATHS.consent));
    const next = hasPage ? pathname + search : undefined;
    return redirect(visit, visit.url('/sign-in', { next }));
  }
  const title = TITLES[refusal.status] ?? 'That did not work';
  const content = [h('p', refusal.message), h('p', h('a', { href: visit.url('') }, 'Go to your forms'))];
  return page(visit, { title, refusal, narrow: true }, ...content);
}
