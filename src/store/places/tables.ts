import type { FormId } from '../forms/id.ts';

/** What can happen to a stored response, beside its triage. `restored` is one that left spam and got another outcome. */
export type ChangeKind = 'edited' | 'cancelled' | 'moved_up' | 'admitted' | 'restored';

export interface PlaceTables {
  /** The live version's, so that whatever frees a place can give it to the next in line. Most forms have none. */
  place_rules: {
    form: FormId;
    /** The JSON of `PlaceRules`. */
    rules: string;
    /** While the responses are being counted anew, the last `seq` that is in the counts. Null once all are. */
    counted_to: number | null;
  };
  /** Whatever changes a submission's answers, outcome or status changes this in the same transaction. */
  place_counts: {
    form: FormId;
    pool: string;
    taken: number;
  };
}
