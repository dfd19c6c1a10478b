import type { Generated, Selectable } from 'kysely';
import type { FormId } from '../forms/id.ts';
import type { ChangeKind } from '../places/tables.ts';

export const DESTINATION_KINDS = ['webhook', 'slack', 'mail'] as const;
export type DestinationKind = (typeof DESTINATION_KINDS)[number];

/** Mail to people has these in place of a destination's id. They are served apart, so no list holds a receipt up. */
export const RECEIPTS: string = 'receipts';
export const LISTS: string = 'lists';
export const LANES = [RECEIPTS, LISTS];

/** The mails that tell of no submission. */
export type LetterKind = 'invitation' | 'reminder';

export interface DeliveryTables {
  destinations: {
    id: string;
    form: FormId;
    kind: DestinationKind;
    /** A URL or a mail address. */
    target: string;
    /** Only a webhook has one. Signing needs the secret itself, so a hash would not do. */
    secret: string | null;
    created_at: string;
    disabled_at: string | null;
    /** No attempt starts before this: the receiver asked for a pause, or its kind has a pace. */
    paused_until: string | null;
    /** A `where`, which decides what it is sent. */
    condition: string | null;
  };
  /** The outbox, and its log. */
  deliveries: {
    seq: Generated<number>;
    id: string;
    form: FormId;
    destination_id: string;
    /** Null for a test, and for a `LetterKind`. */
    submission_id: string | null;
    /** Null for a submission's arrival, and for a test. `readdressed` goes to the address that an edit replaced. */
    event: ChangeKind | LetterKind | 'readdressed' | null;
    /** How many changes the submission had had. */
    revision: Generated<number>;
    /** Only mail to a person is `withheld`, and `outcome` then says why. */
    state: 'pending' | 'delivered' | 'failed' | 'withheld';
    /** Retries and pruning count from here. A replay sets it anew. */
    queued_at: string;
    /** Null unless pending. During an attempt it is the end of the lease. */
    due_at: string | null;
    lease: string | null;
    attempts: Generated<number>;
    attempted_at: string | null;
    outcome: string | null;
    /** When it was last queued again after it had been delivered. */
    resent_at: string | null;
    /** The rest is for mail to a person. A receipt has its address from when the limits are asked. */
    recipient: string | null;
    locale: string | null;
    about: string | null;
    /** JSON. */
    data: string | null;
    /** The limits have counted it, or an owner has sent it past them. To a destination: it has met the condition. */
    is_allowed: Generated<0 | 1>;
  };
  mail_counts: { key: string; total: number; ends_at: string };
  unsubscribed: { mailbox: string; form: FormId };
}

export type Destination = Selectable<DeliveryTables['destinations']>;
export type Delivery = Selectable<DeliveryTables['deliveries']>;
