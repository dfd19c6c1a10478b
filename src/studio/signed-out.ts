/** A browser's post whose session has ended. */
import { signInPage } from './access/sign-in.ts';
import { redirect } from './page.ts';
import type { Route, Visit } from './route.ts';
import { ROUTES } from './routes.ts';
import { packTyped, TYPED } from './typed.ts';

const PAGES = ROUTES.filter(({ method }) => method === 'GET').map(
  ({ path }) => new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}$`),
);

/** The page that the post came from. One that showed an error has a post's address, under that of its page. */
export function pageBehind({ method, path: own, allowance }: Route, visit: Visit): string | undefined {
  if (method !== 'POST' || !own.startsWith('/w/') || allowance.format !== 'fields') return undefined;
  const from = URL.parse(visit.request.headers.get('referer') ?? '');
  const root = encodeURI(visit.url('/')).replace(/\/$/, '');
  if (!from?.pathname.startsWith(`${root}/`)) return undefined;
  let path = from.pathname.slice(root.length);
  while (path && !PAGES.some((page) => page.test(path))) path = path.slice(0, path.lastIndexOf('/'));
  return root + path + from.search;
}

/** Leads to the sign-in and from there to `next`, with what was typed. `body` is absent if it was too long to read. */
export function signInAndReturn(visit: Visit, next: string, body: URLSearchParams | undefined): Response {
  const typed = body && packTyped(body);
  if (typed) return signInPage({ ...visit, body: new URLSearchParams({ next, [TYPED]: typed }) });
  const advice =
    'Your session had ended, so nothing was saved. Sign in, then press Back to find what you typed.';
  return redirect(visit, visit.url('/sign-in', { next }), typed === undefined ? advice : undefined);
}
