import type { Definition } from '../engine/form.ts';
import type { StoredSubmission } from '../engine/submission.ts';
import type { Db } from './db.ts';
import type { FormId, FormName } from './forms/id.ts';
import type { Queries } from './queries.ts';
import type { WipeOptions } from './sqlite/wipe.ts';
import type { FunnelCounter } from './studies/funnel-counter.ts';
import type { NewPartial } from './studies/partials.ts';
import type { AddResult, NewSubmission } from './submissions/rows.ts';
import type { ContentLookup } from './referred/contents.ts';

export type { Upload } from './submissions/uploads.ts';

export interface Count {
  key: string;
  points: number;
  /** The length of the window, which starts at the key's first count. */
  seconds: number;
}

export interface CounterState {
  total: number;
  secondsLeft: number;
}

export interface Counters {
  add(count: Count): Promise<CounterState>;
}

/** The attempt that a post with no attempt of its own was given, and a digest of its answers. */
export interface KeptPost {
  digest: string;
  attempt: string;
}

/** One post for each sender, for a short time. */
export interface LastPosts {
  /** Gives the attempt that holds: the one kept before, if that post had the same digest. */
  keep(sender: string, post: KeptPost, seconds: number): Promise<string>;
  get(sender: string): Promise<KeptPost | undefined>;
  forget(sender: string): Promise<void>;
}

/** Every method rejects when the database cannot answer. queries.ts lists the methods that are not written here. */
export interface Store extends Omit<
  Queries,
  'saveVersions' | 'addSubmission' | 'getSubmissionRow' | 'execute' | 'addToFunnel' | 'keepPartials'
> {
  /** For the owner's side: accounts, tokens, triage. Its connections are apart from the intake's. */
  readonly db: Db;
  /** Read-only, for scans, which then hold up neither submissions nor `db`. */
  readonly reports: Db;
  /** For rate limits, on a store that instances share. */
  readonly counters?: Counters;
  /** For double clicks, on a store that instances share. */
  readonly lastPosts?: LastPosts;
  /** Clears SQLite's files of deleted rows, and tells whether it compacted them. PostgreSQL's are out of reach. */
  readonly wipe?: (options?: WipeOptions) => Promise<boolean>;
  readonly funnel: FunnelCounter;
  /** Those that arrive together share a commit. */
  keepPartial(partial: NewPartial): Promise<unknown>;
  /** Keeps each definition under its version, and marks it as its form's latest. `contents` has their files. */
  saveVersions(definitions: Definition[], contents?: ContentLookup): Promise<void>;
  /** Of a form that was saved through this store. It never changes, so it costs no query. */
  formIdOf(name: FormName): FormId;
  /** Resolves only after the commit is durable. */
  addSubmission(submission: NewSubmission): Promise<AddResult>;
  /** Whatever its form, so only for an id that the store itself gave. */
  getSubmission(id: string): Promise<StoredSubmission | undefined>;
  /** Another form's submission is not told apart from one that does not exist. */
  getSubmissionOf(form: FormId, id: string): Promise<StoredSubmission | undefined>;
}
