import { h, type Child } from 'hastscript';
import { limitResets, requestReset } from '../../accounts/reset-mail.ts';
import { emailFault, normaliseEmail } from '../../accounts/users.ts';
import { Refusal } from '../../errors/refusal.ts';
import { cardForm } from '../controls.ts';
import { copyable } from '../copyable.ts';
import { runOnce } from '../once.ts';
import { orRefusal, page, redirect } from '../page.ts';
import type { Visit } from '../route.ts';
import { emailField } from './credentials.ts';

const PATH = '/forgot-password';
const TITLE = 'Reset your password';

function backToSignIn(visit: Visit): Child {
  return h('p', h('a', { href: visit.url('/sign-in') }, 'Back to sign in'));
}

/** Of the marks that a valid address may have, only the apostrophe means something to a shell. */
function resetCommand(email: string): string {
  return `npx askwell user reset ${email.startsWith('-') ? '-- ' : ''}${email.includes("'") ? `"${email}"` : email}`;
}

/** The command is the same whether or not the address has an account. */
function withoutMail(visit: Visit, typed: string): Response {
  const email = normaliseEmail(typed);
  const fault = emailFault(email);
  const error = email ? fault : undefined;
  const form = h(
    'form.card',
    { method: 'get', action: visit.url(PATH) },
    emailField(typed, error),
    h('button.primary', { type: 'submit' }, 'Show the command'),
  );
  const command = h(
    'div.card',
    h(
      'p',
      'Send them this command, to run in the site’s folder. It prints a link with which you choose a new password.',
    ),
    copyable(resetCommand(email), 'the command'),
  );
  return page(
    visit,
    { title: TITLE, narrow: true, faults: { email: error } },
    h('p', 'This server sends no mail, so whoever runs it resets your password, with one command.'),
    fault ? form : command,
    backToSignIn(visit),
  );
}

function askingPage(visit: Visit, typed: string, refusal?: Refusal): Response {
  const email = refusal?.message;
  return page(
    visit,
    { title: TITLE, narrow: true, faults: { email }, refusal },
    h('p', 'We will mail you a link with which you choose a new password.'),
    cardForm(visit.url(PATH), 'Send the link', [emailField(typed, email)]),
    backToSignIn(visit),
  );
}

export function showForgotPassword(visit: Visit): Response {
  const { services, query } = visit;
  if (!services.settings.mail) return withoutMail(visit, query.email ?? '');
  if (!query.sent) return askingPage(visit, query.email ?? '');
  return page(
    visit,
    { title: 'Check your mail', narrow: true },
    h(
      'p.notice.done',
      'If that address has an account, a link is on its way. It works once, within an hour.',
    ),
    h(
      'p',
      'If nothing comes in a few minutes, look among your spam, or ',
      h('a', { href: visit.url(PATH) }, 'check the address and ask again'),
      '. Whoever runs the server can also reset your password.',
    ),
    backToSignIn(visit),
  );
}

export async function postForgotPassword(visit: Visit): Promise<Response> {
  const { services, body, address } = visit;
  const typed = body.get('email') ?? '';
  if (!services.settings.mail) return withoutMail(visit, typed);
  const email = normaliseEmail(typed);
  const fault = emailFault(email);
  if (fault) return askingPage(visit, typed, new Refusal(400, fault));
  const outcome = await orRefusal(async () => {
    await limitResets(services, address);
    return runOnce(visit, async () => {
      await requestReset(services, email);
      return redirect(visit, visit.url(PATH, { sent: 'yes' }));
    });
  });
  return outcome instanceof Refusal ? askingPage(visit, typed, outcome) : outcome;
}
