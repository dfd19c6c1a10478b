import type { FormId } from '../forms/id.ts';

export interface StartTables {
  /** A response in progress. It holds no answer, and nothing about the person. */
  starts: {
    /** A hash of the secret. */
    id: string;
    form: FormId;
    /** JSON: the values that the server chose, by key. */
    assigned: string;
    seed: string;
    /** Null where the person began before the server heard of them. */
    started_at: string | null;
    seen_at: string;
    /** Until then its values count as taken. Null once it is spent or let go, and where it has none. */
    held_until: string | null;
    submission_id: string | null;
  };
}
