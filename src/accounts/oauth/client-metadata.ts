/** What a client says of itself, in a registration or in its metadata document. */
import { array, object, string } from 'zod';
import { OauthRefusal } from './protocol.ts';
import { isUsableRedirect } from './redirect-uris.ts';

export const METADATA_BYTES = 16 * 1024;

const MOST_REDIRECTS = 10;
const LONGEST_NAME = 100;

/** Only what Askwell uses, so that a fault elsewhere stops no client. */
const METADATA = object({
  client_id: string().nullish(),
  client_name: string().nullish(),
  redirect_uris: array(string()).max(MOST_REDIRECTS),
  grant_types: array(string()).nullish(),
  token_endpoint_auth_method: string().nullish(),
  token_endpoint_auth_methods_supported: array(string()).nullish(),
});

export interface ClientMetadata {
  id?: string;
  name?: string;
  redirectUris: string[];
  /** The ways in which it can show who it is, its own choice first. */
  authMethods: string[];
}

export function invalidMetadata(message: string): OauthRefusal {
  return new OauthRefusal('invalid_client_metadata', message);
}

/** One line, with no unseen mark that could reorder or hide the words around it. */
function plainName(name: string): string | undefined {
  const line = name.replace(/\s+/g, ' ').replace(/[\p{Cc}\p{Cf}]/gu, '');
  return line.trim().slice(0, LONGEST_NAME).toWellFormed() || undefined;
}

function parseJson(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw invalidMetadata('The client metadata is not valid JSON.');
  }
}

export function readClientMetadata(bytes: Uint8Array): ClientMetadata {
  const { data, error } = METADATA.safeParse(parseJson(bytes));
  if (error) {
    const { path, message } = error.issues[0]!;
    throw invalidMetadata(`The client metadata has a fault at ${path.join('.') || 'its top'}. ${message}.`);
  }
  if (data.grant_types && !data.grant_types.includes('authorization_code'))
    throw invalidMetadata('grant_types must include authorization_code, since a person has to consent.');
  // Desktop apps list a scheme of their own beside the addresses that can be used.
  const redirectUris = data.redirect_uris.filter(isUsableRedirect);
  if (redirectUris.length === 0) {
    throw new OauthRefusal(
      'invalid_redirect_uri',
      'A redirect URI must be https, or http to localhost, 127.0.0.1 or [::1], with no fragment or password, and of up to 1,000 characters.',
    );
  }
  const methods = [data.token_endpoint_auth_method, ...(data.token_endpoint_auth_methods_supported ?? [])];
  return {
    id: data.client_id ?? undefined,
    name: plainName(data.client_name ?? ''),
    redirectUris,
    authMethods: methods.flatMap((method) => method ?? []),
  };
}
