/** What the parts of the authorization server share: its addresses, scopes and errors. */
import type { Site } from '../../config/site.ts';
import { issuerPath, PATHS } from '../../config/urls.ts';
import { Refusal } from '../../errors/refusal.ts';
import { tooSoon } from '../too-soon.ts';

export const SCOPES = ['read', 'drafts'] as const;

export function scopeOf(maySaveDrafts: boolean): string {
  return maySaveDrafts ? SCOPES.join(' ') : 'read';
}

/** Some clients send scopes of their own. A request that names none of ours leaves the choice open. */
export function asksForDrafts(scope: string | undefined): boolean {
  const asked = scope?.split(' ') ?? [];
  return asked.includes('drafts') || !asked.includes('read');
}

/** The two names that a client checks, as the request's origin spells them. */
export interface Identity {
  issuer: string;
  /** It has no last slash, since a client takes that form for either address. */
  resource: string;
}

export function identityOf(site: Site, origin: string): Identity {
  const at = (path: string): string => new URL(origin + site.base + path).href.replace(/\/$/, '');
  return { issuer: at(issuerPath(site)), resource: at(PATHS.mcp) };
}

type ErrorCode =
  | 'invalid_request'
  | 'invalid_client'
  | 'invalid_grant'
  | 'invalid_target'
  | 'invalid_client_metadata'
  | 'invalid_redirect_uri'
  | 'unsupported_grant_type'
  | 'unsupported_response_type';

/** A refusal with the code that a client acts on. The protocol keeps its message to plain ASCII. */
export class OauthRefusal extends Refusal {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    const challenge = { headers: { 'WWW-Authenticate': 'Basic realm="askwell"' } };
    super(code === 'invalid_client' ? 401 : 400, message, code === 'invalid_client' ? challenge : {});
    this.code = code;
  }
}

/** An empty parameter counts as left out, and one that comes twice is refused. */
export function optional(parameters: URLSearchParams, name: string): string | undefined {
  const [value, ...more] = parameters.getAll(name);
  if (more.length > 0) throw new OauthRefusal('invalid_request', `The request has ${name} twice.`);
  return value || undefined;
}

export function required(parameters: URLSearchParams, name: string): string {
  const value = optional(parameters, name);
  if (value === undefined) throw new OauthRefusal('invalid_request', `The request has no ${name}.`);
  return value;
}

/** Without this, another server could have a client fetch it a token that works here. */
export function checkResource(parameters: URLSearchParams, resource: string): void {
  const isOwn = (given: string): boolean => !given || URL.parse(given)?.href.replace(/\/$/, '') === resource;
  if (parameters.getAll('resource').every(isOwn)) return;
  throw new OauthRefusal(
    'invalid_target',
    `The request is for another resource than ${resource}. If that is not the public address of this site, set ASKWELL_PUBLIC_URL.`,
  );
}

export function tooOften(what: string, seconds: number): Refusal {
  return tooSoon(seconds, (wait) => `Too many ${what}. Try again in ${wait}.`);
}
