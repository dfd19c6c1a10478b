import type { FormId } from '../forms/id.ts';

/** The files that definitions refer to. They are in the database, so every instance and every backup has them. */
export interface ReferredTables {
  /** Each content once, however many forms and versions have it. */
  referred_contents: {
    digest: string;
    size: number;
    /** It is stored before anything names it, so a new one is not cleared. */
    kept_at: string;
    bytes: Uint8Array;
  };
  /** Each content that a name has had in some version of a form. */
  version_files: {
    form: FormId;
    name: string;
    digest: string;
    /** That of the latest version with it, when that was saved. */
    recency: number;
  };
  /** What was uploaded or imported for a draft. A name keeps its content, so Undo can go back to it. */
  draft_files: {
    workspace: string;
    handle: string;
    name: string;
    digest: string;
    /** When it came, or the draft was last seen to name it. */
    used_at: string;
  };
}
