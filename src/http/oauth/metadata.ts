/** The documents by which a client finds its way: RFC 9728's and RFC 8414's. */
import { identityOf, SCOPES } from '../../accounts/oauth/protocol.ts';
import { AUTH_METHODS, GRANT_TYPES } from '../../accounts/oauth/registration.ts';
import { oauthPath, PATHS, routeUrl } from '../../config/urls.ts';
import { publicOrigin } from '../client-address.ts';
import type { AppContext } from '../context.ts';
import { jsonResponse } from '../replies.ts';

function originOf({ req, env }: AppContext): string {
  return publicOrigin(req.raw, env.peer, env.services.settings);
}

function urlOf(context: AppContext, path: string): string {
  return new URL(routeUrl(context.env.services.site, path), originOf(context)).href;
}

export function resourceMetadata(context: AppContext): Response {
  const { resource, issuer } = identityOf(context.env.services.site, originOf(context));
  return jsonResponse(200, {
    resource,
    resource_name: 'Askwell',
    authorization_servers: [issuer],
    scopes_supported: SCOPES,
    bearer_methods_supported: ['header'],
  });
}

function describeServer(context: AppContext): object {
  return {
    issuer: identityOf(context.env.services.site, originOf(context)).issuer,
    authorization_endpoint: urlOf(context, PATHS.studio + PATHS.consent),
    token_endpoint: urlOf(context, oauthPath('token')),
    registration_endpoint: urlOf(context, oauthPath('register')),
    revocation_endpoint: urlOf(context, oauthPath('revoke')),
    scopes_supported: SCOPES,
    response_types_supported: ['code'],
    response_modes_supported: ['query'],
    grant_types_supported: GRANT_TYPES,
    token_endpoint_auth_methods_supported: AUTH_METHODS,
    revocation_endpoint_auth_methods_supported: AUTH_METHODS,
    code_challenge_methods_supported: ['S256'],
    authorization_response_iss_parameter_supported: true,
    client_id_metadata_document_supported: true,
  };
}

export function serverMetadata(context: AppContext): Response {
  return jsonResponse(200, describeServer(context));
}

/** The same, with the keys that a client requires at OpenID's address. Askwell signs no ID token. */
export function openIdMetadata(context: AppContext): Response {
  return jsonResponse(200, {
    ...describeServer(context),
    jwks_uri: urlOf(context, oauthPath('keys')),
    subject_types_supported: ['public'],
    id_token_signing_alg_values_supported: [],
  });
}

export function signingKeys(): Response {
  return jsonResponse(200, { keys: [] });
}
