import type { Generated } from 'kysely';
import type { Channel, Outcome } from '../../engine/submission.ts';
import type { FormId } from '../forms/id.ts';

/** The first two are of the whole form. An outcome is counted on the page where the response ended. */
export type Measure = 'views' | 'starts' | 'reached' | 'left' | Outcome;

export interface StudyTables {
  funnel_counts: {
    form: FormId;
    /** In UTC, of the response's first count. */
    day: string;
    version: string;
    /** A page's key, or empty for the whole form. */
    page: string;
    measure: Measure;
    total: number;
  };
  /** What a response has been counted for, so that it is counted once. A row names no form, time or submission. */
  funnel_marks: {
    /** A one-way hash that no other table has. */
    id: string;
    day: string;
    /** The JSON of `Counted`. */
    counted: string;
  };
  partials: {
    seq: Generated<number>;
    id: string;
    /** The id of the response's start. */
    start: string;
    form: FormId;
    version: string;
    channel: Channel;
    locale: string;
    page: string;
    started_at: string;
    updated_at: string;
    seed: string | null;
    not_shown: string;
    /** JSON. */
    answers: string;
  };
}
