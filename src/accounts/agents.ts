/** Who is calling `/mcp`: the holder of a workspace token, or an app that a person has allowed. */
import type { Services } from '../services/services.ts';
import { readLimit } from '../store/accounts/form-limits.ts';
import type { FormLimit } from '../store/accounts/person.ts';
import { findToken, markTokenUsed, TOKEN_PREFIX } from '../store/accounts/tokens.ts';
import type { Db } from '../store/db.ts';
import { updateGrant } from '../store/oauth/grants.ts';
import { OAUTH_PREFIXES } from '../store/oauth/tokens.ts';
import { findHeld, lapseOf, maySaveDrafts } from './oauth/standing.ts';

export interface Agent {
  /** Of its token or its grant. */
  id: string;
  /** What the Studio shows beside its drafts. */
  name: string;
  workspace: string;
  /** Its person's, as it is now. A workspace token has none. */
  onlyForms: FormLimit;
  maySaveDrafts: boolean;
}

/** The agent, or the cause of its refusal with the way on. */
type Admission = Agent | { refused: string };

/** "Last used" is this coarse, so that a busy client does not turn each read into a write. */
const USE_PRECISION_MS = 60_000;

export const HOW_TO_GET_A_TOKEN =
  'An owner makes a workspace token in the Settings of the Studio, or with `npx askwell token create`.';

function isLongAgo(moment: string | null): boolean {
  return !moment || Date.now() - Date.parse(moment) > USE_PRECISION_MS;
}

async function byWorkspaceToken(db: Db, secret: string): Promise<Admission> {
  const token = await findToken(db, secret);
  if (!token)
    return { refused: `This token is unknown here, or was not copied whole. ${HOW_TO_GET_A_TOKEN}` };
  const { id, name, workspace, drafts, revoked_at, last_used_at } = token;
  if (revoked_at)
    return { refused: `This token was revoked on ${revoked_at.slice(0, 10)}. ${HOW_TO_GET_A_TOKEN}` };
  if (isLongAgo(last_used_at)) await markTokenUsed(db, id);
  return { id, name, workspace, onlyForms: null, maySaveDrafts: drafts === 1 };
}

/** Without ASKWELL_PUBLIC_URL a site has no one origin, and each of its instances may have its own. */
function isAudience({ settings }: Services, granted: string, resource: string): boolean {
  return settings.publicUrl ? granted === resource : new URL(granted).pathname === new URL(resource).pathname;
}

async function byAccessToken(services: Services, secret: string, resource: string): Promise<Admission> {
  const { db } = services.store;
  const held = await findHeld(db, secret);
  if (!held) return { refused: 'This access token is unknown here, or expired long ago. Refresh it.' };
  const { token, grant } = held;
  const lapse = lapseOf(held);
  if (lapse) return { refused: lapse };
  if (!isAudience(services, grant.resource, resource))
    return { refused: `This access token is for ${grant.resource}, not for this address. Connect again.` };
  if (isLongAgo(grant.last_used_at))
    await updateGrant(db, grant.id, { last_used_at: new Date().toISOString() });
  return {
    id: grant.id,
    name: `${grant.person_name} (${grant.client_name})`,
    workspace: grant.workspace,
    onlyForms: readLimit(grant.only_forms),
    maySaveDrafts: maySaveDrafts(grant) && token.drafts === 1,
  };
}

/** `resource` is the address that was called. */
export async function admitAgent(services: Services, secret: string, resource: string): Promise<Admission> {
  if (secret.startsWith(TOKEN_PREFIX)) return byWorkspaceToken(services.store.db, secret);
  if (secret.startsWith(OAUTH_PREFIXES.access)) return byAccessToken(services, secret, resource);
  if (secret.startsWith(OAUTH_PREFIXES.refresh) || secret.startsWith(OAUTH_PREFIXES.code))
    return { refused: 'This is not an access token. Trade it for one at the token endpoint.' };
  return {
    refused: `This is not a workspace token. The key or handle of a form does not work here. ${HOW_TO_GET_A_TOKEN}`,
  };
}
