import type { Generated } from 'kysely';
import type { FormId } from '../forms/id.ts';

export type WholeKind = 'submission' | 'partial' | 'invitation';
/** `earlier` is what an answer held before its edits. */
export type PartKind = 'answer' | 'instance' | 'earlier' | 'note';
/** These are counted, and their ids are not kept. */
export type BulkKind = 'expired' | 'partials';

export interface ErasureTables {
  /** That something was erased, and never what it held. */
  erasures: {
    seq: Generated<number>;
    id: string;
    form: FormId;
    at: string;
    actor_id: string;
    actor_name: string;
    kind: WholeKind | PartKind | BulkKind;
    /** The id of what was erased, or of the submission that lost a part. */
    subject: string | null;
    /** A path such as `guests[1].name`, or a note's number, as it was then. */
    part: string | null;
    total: number;
  };
  /** What is left to do once rows are gone. It is written with their deletion, so a crash loses none of it. */
  erasure_chores: {
    /** The id of a file to remove, or a `StoreChore`. */
    id: string;
    /** For a `StoreChore`. Each deletion changes it, so work that began earlier cannot tick it off. */
    turn: string | null;
  };
  /** Those under way, for which other writers wait. */
  compactions: { id: string; ends_by: string };
  /** Ties an upload to the response that it was sent for, even if that is submitted without it. */
  upload_marks: {
    /** The id of a submission, of saved answers or of a start, or the hash of a key that the sender holds. */
    mark: string;
    upload_id: string;
  };
}
