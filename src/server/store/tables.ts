import type { Generated } from 'kysely';
import type { Channel, Status } from '../../engine/submission.ts';

export interface Tables {
  versions: {
    form: string;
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
    form: string;
    version: string;
    submitted_at: string;
    channel: Channel;
    locale: string;
    status: Status;
    /** JSON. */
    answers: string;
    idempotency_key: string | null;
    idempotency_digest: string | null;
  };
}
