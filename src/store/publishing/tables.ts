import type { Generated } from 'kysely';
import type { Standing } from '../../config/site.ts';
import type { FormId } from '../forms/id.ts';

/** How a version went live. `agent` is the Studio's tool, with an owner's confirmation. */
export type Origin = 'file' | 'studio' | 'agent' | 'cli' | 'rollback';

export interface PublishingTables {
  /** A row for each time that a text went live. */
  history: {
    seq: Generated<number>;
    form: FormId;
    version: string;
    /** Names the text. */
    revision: string;
    origin: Origin;
    /** A name as it was then. A deploy has none. */
    actor: string | null;
    at: string;
    /** The published version that this deploy ended with another text. */
    displaced: string | null;
    /** A `SourceFile` as JSON, in which any character is safe. Null for a version that is older than this table. */
    source: string | null;
  };
  /** What each handle serves, as of the last deploy or publish. */
  live_forms: {
    handle: string;
    form: FormId;
    /** In `history`. */
    entry: number;
    is_published: number;
    /** The revision of the deployed file. Empty where there is none. */
    deployed: string;
    /** The revisions that `askwell pull` has written since, with a space between them. */
    pulled: string;
    /** Names the site's messages and field types that a published text was read with. */
    read_with: string;
  };
  /** A form with no row is open. */
  form_standings: {
    form: FormId;
    standing: Standing;
    actor: string;
    at: string;
  };
}
