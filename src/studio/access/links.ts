/** The pages behind single-use links. Opening one spends nothing, as mail scanners open links too. */
import { hashPassword } from 'better-auth/crypto';
import { h, type Child } from 'hastscript';
import { workspacesOf } from '../../accounts/first-run.ts';
import { redeemLink, whyEnded } from '../../accounts/links.ts';
import { readLimit } from '../../store/accounts/form-limits.ts';
import { findLink, type Link, type Purpose } from '../../store/accounts/links.ts';
import { setRole } from '../../accounts/members.ts';
import { signIn } from '../../accounts/sessions.ts';
import { addUser, emailFault, nameFault, normaliseEmail, passwordFault } from '../../accounts/users.ts';
import { findUser, resetPassword } from '../../store/accounts/users.ts';
import type { Membership, Person } from '../../store/accounts/person.ts';
import { earlierReply, runOnce } from '../once.ts';
import { page, redirect, type Faults } from '../page.ts';
import { route, workspacePath, type Route, type Visit } from '../route.ts';
import type { Db } from '../../store/db.ts';
import { emailField, newPasswordField, withCookies } from './credentials.ts';
import { hiddenInputs, inputField, postButton, cardForm } from '../controls.ts';
import { covers, limitAfterJoining, limitInWords } from '../../accounts/form-limits.ts';
import { membershipsOf } from '../../store/accounts/members.ts';

function tokenOf({ body, query }: Visit): string {
  return body.get('token') ?? query.token ?? '';
}

/** Of a link to join. */
function grantOf({ workspace, role, only_forms }: Link): Membership {
  return { workspace: workspace!, role: role!, onlyForms: readLimit(only_forms) };
}

function grantsOf({ services }: Visit, link: Link): Membership[] {
  if (link.workspace) return [grantOf(link)];
  return workspacesOf(services.catalogue).map((name) => ({
    workspace: name,
    role: 'owner',
    onlyForms: null,
  }));
}

function offer({ workspace, role, only_forms }: Link): string {
  if (!workspace) return 'Create the first account. It will own every workspace of this site.';
  const part = role === 'owner' ? 'an owner' : 'a viewer, who reads and exports but changes nothing';
  const limit = only_forms ? ` It is for ${limitInWords(readLimit(only_forms))}.` : '';
  return `This link makes you a member of the workspace “${workspace}”, as ${part}.${limit}`;
}

export function newAccountPage(visit: Visit, link: Link, faults: Faults = {}): Response {
  const token = tokenOf(visit);
  const isFirst = link.purpose === 'set-up';
  const hint = 'Shown beside your notes and changes.';
  const signInUrl = visit.url('/sign-in', { next: visit.url('/join', { token }) });
  return page(
    visit,
    { title: isFirst ? 'Set up the Studio' : 'Join a workspace', narrow: true, faults },
    h('p', offer(link)),
    isFirst ? null : h('p', 'Have an account already? ', h('a', { href: signInUrl }, 'Sign in to join'), '.'),
    cardForm(visit.url(`/${link.purpose}`), 'Create account', [
      hiddenInputs({ token }),
      inputField(
        { name: 'name', label: 'Your name', hint, error: faults.name },
        { value: visit.body.get('name') ?? '', autoComplete: ['name'], required: true },
      ),
      emailField(visit.body.get('email') ?? '', faults.email),
      newPasswordField('Password', faults.password),
    ]),
  );
}

async function enter(visit: Visit, email: string, password: string): Promise<Response> {
  return withCookies(visit, redirect(visit, visit.url('')), await signIn(visit.services, email, password));
}

export async function createAccount(visit: Visit, link: Link): Promise<Response> {
  const { body, services } = visit;
  const name = body.get('name')?.trim() ?? '';
  const email = normaliseEmail(body.get('email') ?? '');
  const password = body.get('password') ?? '';
  // A link never sets the password of an account that exists: it may belong to another workspace.
  const taken =
    (await findUser(services.store.db, 'email', email)) && 'This address has an account. Sign in to join.';
  const faults = {
    name: nameFault(name),
    email: emailFault(email) ?? taken,
    password: passwordFault(password),
  };
  if (Object.values(faults).some(Boolean)) return newAccountPage(visit, link, faults);
  const passwordHash = await hashPassword(password);
  await redeemLink(services.store.db, link, async (db) => {
    const id = await addUser(db, { name, email, passwordHash, isVouchedFor: link.purpose === 'set-up' });
    for (const { workspace, role, onlyForms } of grantsOf(visit, link))
      await setRole(db, workspace, id, role, onlyForms);
  });
  return enter(visit, email, password);
}

/** The link would give them nothing, so it stays for whoever it was meant for. */
function hasAlready({ memberships }: Person, link: Link): boolean {
  return memberships.some((held) => covers(held, grantOf(link)));
}

/** A member has one role, so a link for another can take something away. */
function lossByJoining({ memberships }: Person, link: Link): Child {
  const held = memberships.find(({ workspace }) => workspace === link.workspace);
  if (!held || held.role === link.role || covers(grantOf(link), held)) return null;
  const now = `${held.role === 'owner' ? 'an owner' : 'a viewer'} of ${limitInWords(held.onlyForms)}`;
  return h('p.notice', `You are ${now} now. Joining replaces that.`);
}

async function join(db: Db, { id }: Person, offered: Membership): Promise<void> {
  const held = (await membershipsOf(db, id)).find(({ workspace }) => workspace === offered.workspace);
  await setRole(db, offered.workspace, id, offered.role, limitAfterJoining(held, offered));
}

export function showJoin(visit: Visit, link: Link): Response {
  const { person } = visit;
  if (!person) return newAccountPage(visit, link);
  return page(
    visit,
    { title: 'Join a workspace', narrow: true },
    h('p', offer(link)),
    hasAlready(person, link) ? null : lossByJoining(person, link),
    hasAlready(person, link)
      ? h('p.notice', 'You are a member already. The link is unused, and still works for someone else.')
      : postButton(visit.url('/join'), `Join as ${person.email}`, { token: tokenOf(visit) }, 'primary'),
  );
}

export async function postJoin(visit: Visit, link: Link): Promise<Response> {
  const { person, services } = visit;
  if (!person) return createAccount(visit, link);
  if (!hasAlready(person, link)) {
    await redeemLink(services.store.db, link, (db) => join(db, person, grantOf(link)));
  }
  return redirect(visit, visit.url(workspacePath(link.workspace!)));
}

async function emailOf(db: Db, link: Link): Promise<string> {
  return (await findUser(db, 'id', link.user_id!))!.email;
}

export async function newPasswordPage(visit: Visit, link: Link, password?: string): Promise<Response> {
  const value = await emailOf(visit.services.store.db, link);
  return page(
    visit,
    { title: 'Choose a password', narrow: true, faults: { password } },
    cardForm(visit.url('/new-password'), 'Save and sign in', [
      hiddenInputs({ token: tokenOf(visit) }),
      inputField(
        { name: 'email', label: 'Email address' },
        { value, readOnly: true, autoComplete: ['username'] },
      ),
      newPasswordField('Password', password),
    ]),
  );
}

export async function postNewPassword(visit: Visit, link: Link): Promise<Response> {
  const { db } = visit.services.store;
  const password = visit.body.get('password') ?? '';
  const fault = passwordFault(password);
  if (fault) return newPasswordPage(visit, link, fault);
  const passwordHash = await hashPassword(password);
  await redeemLink(db, link, (transaction) => resetPassword(transaction, link.user_id!, passwordHash));
  return enter(visit, await emailOf(db, link), password);
}

function wayOn(visit: Visit, purpose: Purpose, link?: Link): Child {
  if (purpose === 'new-password')
    return h('a.button.primary', { href: visit.url('/forgot-password') }, 'Get a new link');
  if (purpose === 'join')
    return 'Ask an owner of the workspace for a new link, unless you have joined already.';
  return link?.ended_by
    ? 'Sign in, or ask an owner for a link to join.'
    : 'While the Studio has no account, the server prints a new link each time it starts.';
}

function endedPage(visit: Visit, purpose: Purpose, link: Link | undefined, cause: string): Response {
  const { person, request } = visit;
  // Back, after using the link, leads here.
  const isDone =
    request.method === 'GET' &&
    person &&
    link?.ended_by === 'used' &&
    (purpose === 'set-up' || link.user_id === person.id || hasAlready(person, link));
  return page(
    visit,
    isDone
      ? { title: 'You are signed in', narrow: true }
      : { title: 'This link does not work', status: 410, narrow: true },
    h('p', cause),
    isDone ? null : h('p', wayOn(visit, purpose, link)),
    h('p', h('a', { href: visit.url('') }, person ? 'Go to your forms' : 'Sign in')),
  );
}

type LinkHandler = (visit: Visit, link: Link) => Response | Promise<Response>;

export function linkRoutes(purpose: Purpose, show: LinkHandler, post: LinkHandler): Route[] {
  const withLink = (handle: LinkHandler) => async (visit: Visit) => {
    const link = await findLink(visit.services.store.db, purpose, tokenOf(visit));
    const cause = whyEnded(link);
    if (!cause) return runOnce(visit, () => handle(visit, link!));
    return (await earlierReply(visit)) ?? endedPage(visit, purpose, link, cause);
  };
  return [
    route('public', 'GET', `/${purpose}`, withLink(show)),
    route('public', 'POST', `/${purpose}`, withLink(post)),
  ];
}
