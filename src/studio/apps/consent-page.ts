import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import type { AuthorizationRequest } from '../../accounts/oauth/authorization.ts';
import { isLoopback } from '../../accounts/oauth/redirect-uris.ts';
import { PATHS } from '../../config/urls.ts';
import { hiddenInputs, postButton, selectField, type SelectOption } from '../controls.ts';
import { page, type Faults } from '../page.ts';
import type { PersonVisit } from '../route.ts';
import { draftsBox } from './drafts-box.ts';
import { destinationOf, publisherOf } from './words.ts';

function aboutApp({ client, redirectUri }: AuthorizationRequest): Element {
  const publisher = publisherOf(client.id);
  const fact = (term: string, value: Child, note: Child): Element =>
    h('div', h('dt', term), h('dd', h('strong', value), h('p.muted', note)));
  return h(
    'dl.app-facts',
    fact(
      'App',
      h('bdi', client.name),
      publisher ? `As ${publisher} names it.` : 'The app chose this name itself. Nobody has checked it.',
    ),
    fact('Returns you to', destinationOf(redirectUri), h('code', redirectUri)),
  );
}

function caution({ redirectUri }: AuthorizationRequest): Element {
  return h(
    'p.notice',
    isLoopback(redirectUri)
      ? 'That is this computer, where any program can use any name. Allow it only if you have just asked an app here to connect.'
      : `Allow it only if you have just asked this app to connect, and trust ${destinationOf(redirectUri)} with people’s answers.`,
  );
}

function workspaceChoice({ person: { memberships }, body }: PersonVisit, error?: string): Child {
  if (memberships.length === 1 && !error) {
    const { workspace } = memberships[0]!;
    return [h('p', 'Workspace: ', h('strong', workspace)), ...hiddenInputs({ workspace })];
  }
  const options = memberships.map(({ workspace, role }): SelectOption => [
    workspace,
    `${workspace} (${role})`,
  ]);
  const chosen = body.get('workspace') ?? 'default';
  return selectField({ name: 'workspace', label: 'Workspace', error }, options, chosen);
}

function choices(visit: PersonVisit, request: AuthorizationRequest, faults: Faults): Child[] {
  const { person, body } = visit;
  if (person.memberships.length === 0)
    return [
      h(
        'p#workspace',
        'You are not in any workspace, so there is nothing to allow. Ask an owner for a link.',
      ),
    ];
  const ownsAny = person.memberships.some(({ role }) => role === 'owner');
  return [
    workspaceChoice(visit, faults.workspace),
    h('p', 'The app can ', h('strong', 'read every form and every answer'), ' in the workspace.'),
    request.wantsDrafts && (ownsAny || faults.drafts) ? draftsBox(body.has('drafts'), faults.drafts) : null,
    h('p.muted', 'It cannot publish, delete or change settings. You can revoke it under Your account.'),
  ];
}

/** Browsers hold each redirect after a post to `form-action`, and the app may send the person on again. */
function lettingFormsLeave(response: Response): Response {
  const policy = response.headers.get('Content-Security-Policy')!;
  response.headers.set('Content-Security-Policy', policy.replace(/form-action [^;]*;? ?/, ''));
  return response;
}

export function consentPage(
  visit: PersonVisit,
  request: AuthorizationRequest,
  faults: Faults = {},
): Response {
  const { person } = visit;
  const here = visit.url(PATHS.consent) + new URL(visit.request.url).search;
  const button = (selector: string, value: string, words: string): Element =>
    h(selector, { type: 'submit', name: 'decision', value }, words);
  const form = h(
    'form.card',
    { method: 'post', action: here },
    ...choices(visit, request, faults),
    hiddenInputs({ person: person.id }),
    h(
      'div.row#decision',
      person.memberships.length > 0 ? button('button.primary', 'allow', 'Allow') : null,
      button('button', 'deny', 'Deny'),
    ),
  );
  const account = h(
    'div.app-account',
    h('p.muted', 'Signed in as ', h('strong', person.email)),
    postButton(visit.url('/sign-out'), 'Use another account', { next: here }),
  );
  const options = { title: 'Connect this app?', narrow: true, faults };
  return lettingFormsLeave(page(visit, options, aboutApp(request), caution(request), form, account));
}
