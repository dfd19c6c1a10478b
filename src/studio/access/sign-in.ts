import { h } from 'hastscript';
import { PATHS } from '../../config/urls.ts';
import { signIn, signOut } from '../../accounts/sessions.ts';
import { emailFault, normaliseEmail } from '../../accounts/users.ts';
import { page, redirect } from '../page.ts';
import type { Visit } from '../route.ts';
import { TYPED, withTyped } from '../typed.ts';
import { problem } from '../widgets.ts';
import { emailField, tryPassword, withCookies, passwordField } from './credentials.ts';
import { Refusal } from '../../errors/refusal.ts';
import { hiddenInputs, cardForm } from '../controls.ts';

/** Only a page of the Studio, whatever the link said. */
function destination(visit: Visit, next: string | null | undefined): string {
  const url = URL.parse(next ?? '', 'http://studio.invalid');
  const isInside =
    url?.host === 'studio.invalid' &&
    url.pathname.startsWith(encodeURI(`${visit.services.site.base}${PATHS.studio}/`));
  return isInside ? url.pathname + url.search : visit.url('');
}

export function signInPage(visit: Visit, refusal?: Refusal): Response {
  const { body, query } = visit;
  const typed = normaliseEmail(body.get('email') ?? '');
  // What is no address may be a password, typed in the wrong box.
  const email = emailFault(typed) ? undefined : typed;
  return page(
    visit,
    { title: 'Sign in', narrow: true, refusal },
    refusal && problem(h('p', refusal.message)),
    body.has(TYPED) && !refusal
      ? h(
          'p.notice',
          'Your session has ended, so nothing was saved yet. Sign in, and what you typed will be back.',
        )
      : null,
    cardForm(visit.url('/sign-in'), 'Sign in', [
      hiddenInputs({ next: body.get('next') ?? query.next, [TYPED]: body.get(TYPED) ?? undefined }),
      emailField(body.get('email') ?? ''),
      passwordField('password', 'Password'),
    ]),
    h('p', h('a', { href: visit.url('/forgot-password', { email }) }, 'Forgot password?')),
    h(
      'details.help',
      h('summary', 'No account?'),
      h('p', 'An owner of your workspace can send you a link to join it.'),
      h('p', 'On a new site, open the set-up link that the server printed when it started.'),
    ),
  );
}

export function showSignIn(visit: Visit): Response {
  return visit.person ? redirect(visit, destination(visit, visit.query.next)) : signInPage(visit);
}

export async function postSignIn(visit: Visit): Promise<Response> {
  const { services, body } = visit;
  const email = normaliseEmail(body.get('email') ?? '');
  const cookies = await tryPassword(visit, email, 'The email address or the password is wrong.', () =>
    signIn(services, email, body.get('password') ?? ''),
  );
  if (cookies instanceof Refusal) return signInPage(visit, cookies);
  const next = await withTyped(visit, destination(visit, body.get('next')));
  return withCookies(visit, redirect(visit, next), cookies);
}

export async function postSignOut(visit: Visit): Promise<Response> {
  const cookies = await signOut(visit.services, visit.request);
  const next = visit.body.get('next') ?? undefined;
  return withCookies(visit, redirect(visit, visit.url('/sign-in', { next }), 'You are signed out.'), cookies);
}
