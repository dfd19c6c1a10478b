/** Why a grant stopped before its time. */
export type GrantEnd = 'revoked' | 'given-up' | 'left' | 'password-reset' | 'reused';

export interface OauthTables {
  /** Those that registered. One that names itself by a metadata document has no row. */
  oauth_clients: {
    id: string;
    name: string;
    /** JSON. */
    redirect_uris: string;
    secret_hash: string | null;
    /** Null once a person has allowed it. */
    expires_at: string | null;
  };
  /** One person's consent to one client, for one workspace. */
  oauth_grants: {
    id: string;
    client_id: string;
    client_name: string;
    redirect_uri: string;
    code_challenge: string;
    resource: string;
    user_id: string;
    workspace: string;
    drafts: 0 | 1;
    /** Null until the client has traded its code. */
    connected_at: string | null;
    last_used_at: string | null;
    ended: GrantEnd | null;
    /** That of its latest code or refresh token. */
    expires_at: string;
  };
  oauth_tokens: {
    hash: string;
    grant_id: string;
    kind: 'code' | 'access' | 'refresh';
    /** A client may ask for an access token that does less than its grant. */
    drafts: 0 | 1;
    /** A spent one is kept, so that a second use is noticed. */
    spent_at: string | null;
    expires_at: string;
  };
}
