/**
 * Shows a secret that a post has made, on the page that the post redirects to, so that a reload or Back sends
 * nothing again. The store has it sealed, and the key is in a cookie of the browser that made it.
 */
import { h, type Child } from 'hastscript';
import { parse, serialize } from 'hono/utils/cookie';
import { PATHS } from '../config/urls.ts';
import { claimSealed, readSealed, sealedId } from '../store/sealed-values.ts';
import { newSecret } from '../store/secrets.ts';
import { withCookies } from './access/credentials.ts';
import { copyable } from './copyable.ts';
import { isMarked } from './once.ts';
import { redirect } from './page.ts';
import type { PersonVisit } from './route.ts';

const SHOWN_MINUTES = 10;
const COOKIE = 'askwell-made-';
const MOST_COOKIES = 8;

export interface Made {
  message: string;
  /** `what` is as `copyable` takes it. A `label` stands above the text. */
  secrets: { what: string; text: string; label?: string }[];
}

function notice({ message, secrets }: Made, warning: string): Child {
  return h(
    'div.notice.done.made',
    { tabIndex: -1, autoFocus: true },
    h('p', { role: 'status' }, message, ' ', h('strong', warning)),
    ...secrets.flatMap(({ what, text, label }) => [
      label ? h('p.whose', h('bdi', label)) : null,
      copyable(text, what, 'code.shown-once'),
    ]),
  );
}

function cookiesOf({ request }: PersonVisit): Record<string, string> {
  return parse(request.headers.get('cookie') ?? '');
}

/**
 * Ends a `once` post that made a secret. The page at `location`, which has no query, shows `madeNotice(visit)`.
 * A post that did not come from the Studio's own form gets `render` as its reply.
 */
export async function showMade(
  visit: PersonVisit,
  made: Made,
  location: string,
  render: (notice: Child) => Promise<Response>,
): Promise<Response> {
  if (!isMarked(visit)) return render(notice(made, 'Copy it now: it is not shown again.'));
  const { store, site } = visit.services;
  const key = newSecret();
  const name = sealedId(key).slice(0, 12);
  await claimSealed(store.db, `${key} ${visit.person.id}`, SHOWN_MINUTES * 60, made);
  const cookie = (cookieName: string, value: string, maxAge: number): string =>
    serialize(cookieName, value, {
      path: site.base + PATHS.studio,
      httpOnly: true,
      sameSite: 'Strict',
      maxAge,
    });
  // A browser lists the oldest first. Too many would pass the server's limit on headers.
  const stale = Object.keys(cookiesOf(visit))
    .filter((each) => new RegExp(`^${COOKIE}[\\da-f]+$`).test(each))
    .slice(0, 1 - MOST_COOKIES);
  const cookies = [
    cookie(COOKIE + name, key, SHOWN_MINUTES * 60),
    ...stale.map((each) => cookie(each, '', 0)),
  ];
  return withCookies(visit, redirect(visit, `${location}?made=${name}`), cookies);
}

/** For the top of the page that `showMade` leads to. */
export async function madeNotice(visit: PersonVisit): Promise<Child> {
  const { query, services, person } = visit;
  if (!query.made) return null;
  const key = cookiesOf(visit)[COOKIE + query.made];
  const made = key && (await readSealed(services.store.db, `${key} ${person.id}`))?.value;
  if (made)
    return notice(
      made as Made,
      `Copy now: this is shown only in this browser, for ${SHOWN_MINUTES} minutes.`,
    );
  return h(
    'p.notice',
    'What was made here is no longer shown. If it was not copied, end it and make another.',
  );
}
