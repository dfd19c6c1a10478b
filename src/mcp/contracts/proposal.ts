import type { OwnerFailure, OwnerResult } from './contract.ts';

export interface FieldChange {
  key: string;
  change: 'added' | 'changed' | 'moved' | 'removed' | 'unchanged';
  /** `before` is there only if it differs; an empty side was not set. */
  settings: { name: string; value: string; before?: string }[];
}

/** What the person is asked to confirm. All of it is plain text. */
export interface Proposal {
  title: string;
  facts: [name: string, value: string][];
  fields?: FieldChange[];
  consequence?: string;
}

/** The answer to a write that is not yet confirmed. `digest` comes back with the confirmation. */
export type ProposalResult = { success: true; proposal: Proposal; digest: string } | OwnerFailure;

/** The answer to a confirmed write: `result` is for the agent, and the rest for the page. */
export interface Done {
  success: true;
  result: OwnerResult;
  notice: string;
  /** The addresses of the pages that are now out of date. */
  stale?: string[];
  open?: string;
}
