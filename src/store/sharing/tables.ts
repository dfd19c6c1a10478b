import type { FormId } from '../forms/id.ts';

export interface SharingTables {
  summary_links: {
    id: string;
    form: FormId;
    name: string;
    /** The JSON of a `SharedView`. It and the name are emptied at revocation, since a filter can name a person. */
    view: string;
    /** A name, as it was then. */
    made_by: string;
    made_at: string;
    expires_at: string | null;
    revoked_at: string | null;
  };
  /** Each copy of a link has a secret of its own, because a hash cannot give an earlier one again. */
  summary_link_secrets: {
    hash: string;
    link_id: string;
    /** Who was given it. Null for the command line. */
    user_id: string | null;
    /** When they lost the form. */
    withdrawn_at: string | null;
  };
}
