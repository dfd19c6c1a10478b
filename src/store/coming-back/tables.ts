import type { FormId } from '../forms/id.ts';

export interface ComingBackTables {
  /** A response may have several, because a hash cannot give an earlier link again. */
  edit_links: {
    hash: string;
    submission_id: string;
    made_at: string;
    /** The secret itself, for as long as a retry or a receipt is likely to need it. */
    sealed: string | null;
  };
  /** What "Finish later" keeps. A row outlasts its answers, so that its link can say why it has ended. */
  saved_answers: {
    /** `sealedId` of the link's secret. */
    id: string;
    form: FormId;
    state: 'open' | 'sent' | 'expired';
    bytes: number;
    expires_at: string;
    /** Under the link's secret. Null unless it is open. */
    sealed: string | null;
    /** The id of its start while it is open, so that it is erased with that response's partial. */
    start: string | null;
  };
  /** The uploads that open saved answers name, which the sweep must leave. */
  saved_uploads: { saved_id: string; upload_id: string };
}
