/** What a client posts. None of these reads a cookie, so the sender's origin does not matter. */
import { invalidMetadata, METADATA_BYTES } from '../../accounts/oauth/client-metadata.ts';
import { issueTokens, revokeByToken, type ClientPost } from '../../accounts/oauth/exchange.ts';
import { OauthRefusal } from '../../accounts/oauth/protocol.ts';
import { registerClient } from '../../accounts/oauth/registration.ts';
import { Refusal, storeDown } from '../../errors/refusal.ts';
import { encodingOf, readBytes } from '../body/bytes.ts';
import { clientAddress } from '../client-address.ts';
import type { AppContext } from '../context.ts';
import { jsonResponse } from '../replies.ts';

const FIELDS_BYTES = 8 * 1024;

const CODES: Record<number, string> = { 429: 'too_many_requests', 503: 'temporarily_unavailable' };

function errorResponse(refusal: Refusal): Response {
  const { status, message, details } = refusal;
  const error = refusal instanceof OauthRefusal ? refusal.code : (CODES[status] ?? 'invalid_request');
  return jsonResponse(status, { error, error_description: message }, details.headers);
}

/** A client reads OAuth's form of an error. An outage must not look like a refusal, or it drops its tokens. */
function endpoint(
  status: number,
  answer: (context: AppContext) => Promise<object>,
): (context: AppContext) => Promise<Response> {
  return (context) =>
    answer(context)
      .catch((error: unknown) => {
        if (error instanceof Refusal) throw error;
        return storeDown(context.env.services.log)(error);
      })
      .then((body) => jsonResponse(status, body), errorResponse);
}

async function readPost({ req }: AppContext): Promise<ClientPost> {
  const bytes = await readBytes(req.raw, FIELDS_BYTES);
  if (encodingOf(req.raw) !== 'urlencoded')
    throw new OauthRefusal('invalid_request', 'Send the body as application/x-www-form-urlencoded.');
  return { fields: new URLSearchParams(bytes.toString()), authorization: req.header('authorization') };
}

export const register = endpoint(201, async ({ req, env: { services, peer } }) => {
  const bytes = await readBytes(req.raw, METADATA_BYTES);
  // Another site's page cannot send this type, so it cannot spend its visitors' allowance.
  if (encodingOf(req.raw) !== 'json') throw invalidMetadata('Send the body as application/json.');
  return registerClient(services, clientAddress(peer, req.raw.headers, services.settings), bytes);
});

export const token = endpoint(200, async (context) =>
  issueTokens(context.env.services, await readPost(context)),
);

export const revoke = endpoint(200, async (context) => {
  await revokeByToken(context.env.services.store.db, await readPost(context));
  return {};
});
