import { h } from 'hastscript';
import { PATHS } from '../../config/urls.ts';
import { signIn, signOut } from '../../accounts/sessions.ts';
import { normaliseEmail } from '../../accounts/users.ts';
import { page, redirect } from '../page.ts';
import type { Visit } from '../route.ts';
import { hiddenInputs, inputField, problem } from '../widgets.ts';
import { emailField, tryPassword, withCookies } from './credentials.ts';

/** Only a page of the Studio, whatever the link said. */
function destination(visit: Visit, next: string | null | undefined): string {
  const url = URL.parse(next ?? '', 'http://studio.invalid');
  const isInside =
    url?.host === 'studio.invalid' &&
    url.pathname.startsWith(encodeURI(`${visit.services.site.base}${PATHS.studio}/`));
  return isInside ? url.pathname + url.search : visit.url('');
}

function signInPage(visit: Visit, message?: string, status?: number): Response {
  const { body, query } = visit;
  return page(
    visit,
    { title: 'Sign in', narrow: true, status },
    message ? problem(h('p', message)) : null,
    h(
      'form.card',
      { method: 'post', action: visit.url('/sign-in') },
      hiddenInputs({ next: body.get('next') ?? query.next }),
      emailField(body.get('email') ?? ''),
      inputField(
        { name: 'password', label: 'Password' },
        { type: 'password', autoComplete: ['current-password'], required: true },
      ),
      h('button.primary', { type: 'submit' }, 'Sign in'),
    ),
    h(
      'details.help',
      h('summary', 'No account, or a forgotten password?'),
      h('p', 'An owner of your workspace can send you a link to join it.'),
      h('p', 'On a new site, open the set-up link that the server printed when it started.'),
      h('p', 'Whoever runs the server can reset a password with ', h('code', 'askwell user reset'), '.'),
    ),
  );
}

export function showSignIn(visit: Visit): Response {
  return visit.person ? redirect(visit, destination(visit, visit.query.next)) : signInPage(visit);
}

export async function postSignIn(visit: Visit): Promise<Response> {
  const { services, body } = visit;
  const email = normaliseEmail(body.get('email') ?? '');
  const outcome = await tryPassword(
    visit,
    email,
    () => signIn(services, email, body.get('password') ?? ''),
    (message, status) => signInPage(visit, message, status),
  );
  if (!outcome) return signInPage(visit, 'The email address or the password is wrong.', 400);
  if (outcome instanceof Response) return outcome;
  return withCookies(visit, redirect(visit, destination(visit, body.get('next'))), outcome);
}

export async function postSignOut(visit: Visit): Promise<Response> {
  const cookies = await signOut(visit.services, visit.request);
  return withCookies(visit, redirect(visit, visit.url('/sign-in'), 'You are signed out.'), cookies);
}
