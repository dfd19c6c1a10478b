import type { Generated } from 'kysely';
import type { Channel, Outcome, Status } from '../engine/submission.ts';
import type { AccessTables } from './accounts/tables.ts';
import type { BlockTables } from './blocks/tables.ts';
import type { DeliveryTables } from './deliveries/tables.ts';
import type { FormId } from './forms/id.ts';
import type { ChangeKind, PlaceTables } from './places/tables.ts';
import type { PublishingTables } from './publishing/tables.ts';
import type { StartTables } from './starts/tables.ts';
import type { StudyTables } from './studies/tables.ts';
import type { OauthTables } from './oauth/tables.ts';
import type { ComingBackTables } from './coming-back/tables.ts';
import type { SharingTables } from './sharing/tables.ts';
import type { ErasureTables } from './erasure/tables.ts';
import type { ReferredTables } from './referred/tables.ts';

export interface Tables
  extends
    AccessTables,
    BlockTables,
    ComingBackTables,
    DeliveryTables,
    ErasureTables,
    OauthTables,
    PlaceTables,
    PublishingTables,
    ReferredTables,
    SharingTables,
    StartTables,
    StudyTables {
  forms: {
    id: FormId;
    workspace: string;
    handle: string;
    /** Of those with one handle, highest for the one that was served last. 0 if it never was, or was moved away. */
    recency: number;
    /** Rises whenever submissions are moved in or out. What was read under another number is out of date. */
    moves: number;
    /** The outbox reads it with the destinations, so a form without `receipt` pays no query for one. */
    has_receipt: 0 | 1;
  };
  versions: {
    form: FormId;
    version: string;
    /** JSON. */
    definition: string;
    /** Highest for the version that was saved last, which after a rollback is not the newest. */
    recency: number;
  };
  submissions: {
    /** The order of arrival, which holds within a millisecond and when the clock is set back. */
    seq: Generated<number>;
    id: string;
    form: FormId;
    version: string;
    submitted_at: string;
    channel: Channel;
    locale: string;
    status: Status;
    /** JSON. */
    answers: string;
    idempotency_key: string | null;
    idempotency_digest: string | null;
    /** From `recordNotShown`. Null in a row that is older than the record. */
    not_shown: string | null;
    seed: string | null;
    outcome: Generated<Outcome>;
    duration: number | null;
    /** JSON. */
    shown_order: string | null;
    full_quota: string | null;
    updated_at: string | null;
  };
  /** Whatever adds or removes a submission, or changes its status, changes this in the same transaction. */
  submission_counts: {
    form: FormId;
    status: Status;
    total: number;
  };
  /** The same by outcome, spam aside. The complete ones have no row: they are the rest. */
  outcome_counts: {
    form: FormId;
    outcome: Outcome;
    total: number;
  };
  /** A timeline: each row is a note, a change of status, or a change of the response. It names the id, because a `seq` can be used again. */
  submission_events: {
    seq: Generated<number>;
    submission_id: string;
    at: string;
    actor_id: string;
    /** As it was then, so that it outlasts the account. */
    actor_name: string;
    via_agent: 0 | 1;
    from_status: Status | null;
    to_status: Status | null;
    note: string | null;
    change: ChangeKind | null;
    from_outcome: Outcome | null;
    to_outcome: Outcome | null;
    /** For an edit, the JSON of `EarlierAnswers`. */
    earlier: string | null;
  };
  form_keys: {
    id: string;
    form: FormId;
    kind: 'key' | 'invite';
    hash: string;
    label: string;
    created_at: string;
    expires_at: string | null;
    /** Null for a key that was only rotated. `used` is for an invitation whose submission was deleted. */
    ended_by: 'revoked' | 'replaced' | 'used' | null;
    /** This and the next six are set on an invitation from a list. */
    email: string | null;
    /** It outlasts the invitation, so that the same list does not mail the person again. */
    address_hash: string | null;
    locale: string | null;
    /** JSON: the values of hidden fields. */
    listed: string | null;
    /** When its invitation was last queued, when a mail first went out, and when a reminder was last queued. */
    invited_at: string | null;
    mailed_at: string | null;
    reminded_at: string | null;
    /** Its response was given under `anonymous: false`. */
    is_named: Generated<0 | 1>;
  };
  /** Each mail has a link of its own to the one invitation, because a hash cannot give an earlier link again. */
  invitation_links: { hash: string; key_id: string };
  sealed_values: {
    id: string;
    /** Null while the work that gives the value is under way. */
    sealed: string | null;
    expires_at: string;
  };
  /** Definitions that were edited on a deployed server, until a deploy brings the same text. */
  drafts: {
    workspace: string;
    handle: string;
    file: string;
    text: string;
    /** The revisions that this text grew from, with a space between them. */
    ancestors: string;
    /** The live text that it last took account of. */
    base: string | null;
    saved_by: string;
    via_agent: number;
    saved_at: string;
  };
  /** `query` is JSON: the keys of an address. */
  saved_filters: { id: string; form: FormId; name: string; query: string };
  /** The last draft that a token or an app saved, which it may replace without asking. */
  agent_saves: { workspace: string; handle: string; agent_id: string; revision: string };
  uploads: {
    id: string;
    form: FormId;
    field: string;
    name: string;
    type: string;
    size: number;
    sha256: string;
    uploaded_at: string;
    /** The first claim. While it is null, the upload can be swept. */
    submission_id: string | null;
  };
  /** Every claim, since a file must last as long as any submission names it. */
  upload_claims: {
    upload_id: string;
    submission_id: string;
  };
}
