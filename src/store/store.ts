import type { Kysely } from 'kysely';
import type { Definition } from '../engine/form.ts';
import type { Submission } from '../engine/submission.ts';
import type { FormId, FormName } from './forms.ts';
import type { Tables } from './tables.ts';

export interface NewSubmission extends Omit<Submission, 'id' | 'form' | 'submittedAt'> {
  form: FormId;
  /** From `recordNotShown`. Without it, the answers are judged again whenever they are read. */
  notShown?: string;
  /** Of the shuffle that the person saw. */
  seed?: string;
  /** `key` is unique within the form; `digest` tells a retry from other answers under the same key. */
  idempotency?: { key: string; digest: string };
  /**
   * How many submissions the form may hold. Spam takes no place and needs none.
   * 0 is a closed form: it stores nothing, not even spam, but still answers retries.
   */
  limit?: number;
  /** The ids of this form's uploads that the answers name. Several submissions may claim one upload. */
  uploads?: string[];
}

/** A key that is already stored gives `repeated` or `conflict`, whatever else holds. */
export type AddResult =
  /** `isQueued` if its commit put deliveries in the outbox. */
  | { outcome: 'stored'; id: string; isQueued?: true }
  | { outcome: 'repeated'; id: string }
  | { outcome: 'conflict' }
  | { outcome: 'full' }
  | { outcome: 'missing-upload' };

export interface NewUpload {
  id: string;
  form: FormId;
  field: string;
  name: string;
  type: string;
  size: number;
  sha256: string;
}

export interface Upload extends NewUpload {
  /** The first submission that claimed it. */
  submissionId: string | undefined;
}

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

/** Every method rejects when the database cannot answer. */
export interface Store {
  /**
   * For the owner's side: accounts, tokens, triage. Its connections are apart from the intake's.
   * A transaction excludes every other, in any process, so keep it short.
   */
  readonly db: Kysely<Tables>;
  /** Read-only, for scans, which then hold up neither submissions nor `db`. */
  readonly reports: Kysely<Tables>;
  /** For rate limits, on a store that instances share. */
  readonly counters?: Counters;
  /** For double clicks, on a store that instances share. */
  readonly lastPosts?: LastPosts;
  /** Keeps each definition under its version, and marks it as its form's latest. */
  saveVersions(definitions: Definition[]): Promise<void>;
  /** Of a form that was saved through this store. It never changes, so it costs no query. */
  formIdOf(name: FormName): FormId;
  getVersion(form: FormId, version: string): Promise<Definition | undefined>;
  /** The latest first. */
  listVersions(form: FormId): Promise<Definition[]>;
  /** The handle of every form that has a version here. */
  listHandles(): Promise<string[]>;
  /** Resolves only after the commit is durable. */
  addSubmission(submission: NewSubmission): Promise<AddResult>;
  /** Whatever its form, so only for an id that the store itself gave. */
  getSubmission(id: string): Promise<Submission | undefined>;
  /** Another form's submission is not told apart from one that does not exist. */
  getSubmissionOf(form: FormId, id: string): Promise<Submission | undefined>;
  /** All but spam, in constant time. */
  countSubmissions(form: FormId): Promise<number>;
  addUpload(upload: NewUpload): Promise<void>;
  /** In the order of `ids`, leaving out those that are unknown. */
  getUploads(ids: string[]): Promise<Upload[]>;
  /** Forgets unclaimed uploads that were added before then, and gives their ids: their files can go. */
  removeAbandonedUploads(before: Date): Promise<string[]>;
  ping(): Promise<void>;
  /** Finishes accepted writes first. */
  close(): Promise<void>;
}
