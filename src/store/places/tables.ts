import type { FormId } from '../forms/id.ts';

/** What can happen to a stored response, beside its triage. */
export type ChangeKind = 'edited' | 'cancelled' | 'moved_up' | 'admitted';

export interface PlaceTables {
  /** The live version's, so that whatever frees a place can give it to the next in line. Most forms have none. */
  place_rules: {
    form: FormId;
    /** The JSON of `PlaceRules`. */
    rules: string;
    /** While new rules are being counted, the last `seq` that `place_counts` holds. Null once it holds all. */
    counted_to: number | null;
  };
  /** Whatever changes a submission's answers, outcome or status changes this in the same transaction. */
  place_counts: {
    form: FormId;
    pool: string;
    taken: number;
  };
}
