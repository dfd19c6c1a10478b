/** A cookie holds a browser to one start for each form and link, so that no view and no second tab draws again. */
import { hash } from 'node:crypto';
import { parse, serialize } from 'hono/utils/cookie';
import type { Addressing } from '../../config/urls.ts';
import { fieldsOf, type Definition } from '../../engine/form.ts';
import { linkQuery } from '../../engine/opening.ts';
import { TRACKING } from '../../island/draft-store.ts';
import { secondsRemembered } from '../../island/start-store.ts';

const COOKIE = 'askwell-starts';
/** Inside another site's frame, only a partitioned cookie is kept. */
const FRAME_COOKIE = 'askwell-frame-starts';
const MOST_KEPT = 10;

/** One opening of a form. `link` is its query, which may name a participant. */
export interface Opening {
  request: Request;
  form: Definition;
  link: string;
}

export function isFramed({ request, form }: Opening): boolean {
  return form.origins.length > 0 && request.headers.get('sec-fetch-dest') === 'iframe';
}

/** Links that share a draft share a start. */
function markOf({ form, link }: Opening): string {
  const isOwn = (name: string): boolean =>
    !TRACKING.test(name) || fieldsOf(form).some(({ key }) => key === name);
  const query = new URLSearchParams([...linkQuery(link)].filter(([name]) => isOwn(name)));
  query.sort();
  return hash('sha256', `${form.handle}?${query.toString()}`).slice(0, 12);
}

/** Each is a mark, a secret and the second at which it ends. The latest comes first. */
function entriesIn(opening: Opening): string[][] {
  const name = isFramed(opening) ? FRAME_COOKIE : COOKIE;
  const entries = parse(opening.request.headers.get('cookie') ?? '', name)[name]?.split('-') ?? [];
  return entries.map((entry) => entry.split('.')).filter(([, , ends]) => Number(ends) * 1000 > Date.now());
}

export function keptStart(opening: Opening): string | undefined {
  const mark = markOf(opening);
  return entriesIn(opening).find(([other]) => other === mark)?.[1];
}

export function startCookie({ base }: Addressing, opening: Opening, secret: string): string {
  const { request, form } = opening;
  const mark = markOf(opening);
  const ends = Math.floor(Date.now() / 1000) + secondsRemembered(form);
  const entries = [[mark, secret, ends], ...entriesIn(opening).filter(([other]) => other !== mark)];
  const value = entries
    .slice(0, MOST_KEPT)
    .map((entry) => entry.join('.'))
    .join('-');
  const lasting = { path: base || '/', httpOnly: true, maxAge: secondsRemembered({}) };
  const anySite = { ...lasting, sameSite: 'None', secure: true } as const;
  if (isFramed(opening)) return serialize(FRAME_COOKIE, value, { ...anySite, partitioned: true });
  // A static site's post comes from another site, and would bring no lax cookie.
  const isPostedAcross = request.method === 'POST' && request.headers.get('sec-fetch-site') === 'cross-site';
  return serialize(COOKIE, value, isPostedAcross ? anySite : { ...lasting, sameSite: 'Lax' });
}
