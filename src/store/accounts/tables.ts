import type { Role } from './person.ts';

interface AuthModel {
  id: string;
  createdAt: string;
  updatedAt: string;
}

/** The first three are better-auth's, with the columns that Askwell touches itself. */
export interface AccessTables {
  users: AuthModel & {
    name: string;
    email: string;
    /** 1 where the server's operator gave the address, 0 where someone typed it while joining. */
    emailVerified: number;
  };
  accounts: AuthModel & { accountId: string; providerId: string; userId: string; password: string | null };
  sessions: { userId: string; expiresAt: string };
  /** `only_forms` is the JSON of a list of handles, or null for all. */
  memberships: { user_id: string; workspace: string; role: Role; only_forms: string | null };
  account_links: {
    hash: string;
    purpose: 'set-up' | 'join' | 'new-password';
    /** Whose password it sets, or who made a link to join. */
    user_id: string | null;
    workspace: string | null;
    role: Role | null;
    only_forms: string | null;
    label: string | null;
    expires_at: string;
    /** Set, with `expires_at`, when it ends early. */
    ended_by: 'used' | 'cancelled' | 'replaced' | null;
  };
  workspace_tokens: {
    id: string;
    hash: string;
    workspace: string;
    name: string;
    created_at: string;
    last_used_at: string | null;
    drafts: 0 | 1;
    revoked_at: string | null;
  };
  /** What every instance and the CLI must agree on. */
  installation: { name: 'auth-secret' | 'studio-url' | 'last-change' | 'site-rules'; value: string };
}
