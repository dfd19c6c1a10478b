import type { Generated, Selectable } from 'kysely';
import type { FormId } from '../forms/id.ts';

export const DESTINATION_KINDS = ['webhook', 'slack', 'mail'] as const;
export type DestinationKind = (typeof DESTINATION_KINDS)[number];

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
  };
  /** The outbox, and its log. */
  deliveries: {
    seq: Generated<number>;
    id: string;
    form: FormId;
    destination_id: string;
    /** Null for a test. */
    submission_id: string | null;
    state: 'pending' | 'delivered' | 'failed';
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
  };
}

export type Destination = Selectable<DeliveryTables['destinations']>;
export type Delivery = Selectable<DeliveryTables['deliveries']>;
