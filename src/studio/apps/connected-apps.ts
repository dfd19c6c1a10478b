/** The apps that people have allowed: a workspace's in its Settings, and a person's own in their account. */
import type { Element } from 'hast';
import { h, type Child } from 'hastscript';
import { maySaveDrafts } from '../../accounts/oauth/standing.ts';
import { PATHS, routeUrl } from '../../config/urls.ts';
import { endGrants, findGrant, liveGrants, type PersonsGrant } from '../../store/oauth/grants.ts';
import { confirmPage } from '../confirm.ts';
import { copyable } from '../copyable.ts';
import { notFound } from '../guard.ts';
import { redirect } from '../page.ts';
import type { PersonVisit, Query, WorkspaceVisit } from '../route.ts';
import { badge, moment, withUnseen } from '../widgets.ts';
import { destinationOf } from './words.ts';

/** It has a workspace in Settings, where the guard lets in only owners. */
type AppsVisit = PersonVisit & Partial<WorkspaceVisit>;

function listUrl(visit: AppsVisit, path = '', query?: Query): string {
  return visit.workspaceUrl?.(`/settings${path}`, query) ?? visit.url(`/account${path}`, query);
}

export function accessBadge(savesDrafts: boolean): Element {
  return badge(savesDrafts ? 'saves drafts' : 'reads only');
}

function appEntry(visit: AppsVisit, grant: PersonsGrant): Element {
  const { id, client_name, last_used_at } = grant;
  const whose = visit.workspace ? ['Allowed by ', h('bdi', grant.person_name)] : [`In ${grant.workspace}`];
  const use = last_used_at ? ['last used ', moment(last_used_at)] : ['never used'];
  return h(
    'li',
    h(
      'div',
      h('div', h('strong', h('bdi', client_name)), ' ', accessBadge(maySaveDrafts(grant))),
      h('div.muted', ...whose, ` · returns to ${destinationOf(grant.redirect_uri)}`),
      h('div.muted', 'Connected ', moment(grant.connected_at!), ' · ', ...use),
    ),
    h(
      'a.button.danger',
      { href: listUrl(visit, '/revoke-app', { app: id }) },
      withUnseen('Revoke', `: ${client_name}`),
    ),
  );
}

export async function connectedApps(visit: AppsVisit): Promise<Child> {
  const { services, workspace, person, origin } = visit;
  const grants = await liveGrants(services.store.db, workspace ? { workspace } : { user_id: person.id });
  const entries = grants.map((grant) => appEntry(visit, grant));
  return [
    h('h2#apps', 'Connected apps'),
    h(
      'p.muted',
      'To connect an assistant or another MCP client, give it this address. It sends you here to choose what it may do.',
    ),
    copyable(origin + routeUrl(services.site, PATHS.mcp), 'the address for MCP clients'),
    entries.length > 0 ? h('ul.entries', entries) : h('p.muted', 'No app is connected.'),
  ];
}

/** An ended one too, so that revoking twice is no error. */
async function grantIn({ services, workspace, person }: AppsVisit, id = ''): Promise<PersonsGrant> {
  const grant = /^\w+$/.test(id) && (await findGrant(services.store.db, id));
  if (!grant || (workspace ? grant.workspace !== workspace : grant.user_id !== person.id)) throw notFound();
  return grant;
}

function revoked(visit: AppsVisit, { client_name }: PersonsGrant): Response {
  return redirect(visit, listUrl(visit), `“${client_name}” no longer has access.`);
}

export async function askToRevokeApp(visit: AppsVisit): Promise<Response> {
  if (!visit.query.app) return redirect(visit, listUrl(visit));
  const grant = await grantIn(visit, visit.query.app);
  if (grant.ended) return revoked(visit, grant);
  return confirmPage(visit, {
    question: `Revoke “${grant.client_name}”?`,
    effects: [
      `It loses its access to ${grant.workspace} at once. Drafts that it saved stay.`,
      'To use it again, connect again from the app.',
    ],
    button: 'Revoke',
    action: listUrl(visit, '/revoke-app'),
    values: { app: grant.id },
    back: listUrl(visit),
  });
}

export async function postRevokeApp(visit: AppsVisit): Promise<Response> {
  const grant = await grantIn(visit, visit.body.get('app') ?? undefined);
  await endGrants(visit.services.store.db, { id: grant.id }, 'revoked');
  return revoked(visit, grant);
}
