import type { Definition } from '../../engine/form.ts';
import type { Submission } from '../../engine/submission.ts';

export interface NewSubmission extends Omit<Submission, 'id' | 'submittedAt'> {
  /** `key` is unique within the form; `digest` tells a retry from other answers under the same key. */
  idempotency?: { key: string; digest: string };
}

export type AddResult =
  { outcome: 'stored'; id: string } | { outcome: 'repeated'; id: string } | { outcome: 'conflict' };

/** Every method rejects when the database cannot answer. */
export interface Store {
  /** Keeps each definition under its version, and marks it as its form's latest. */
  saveVersions(definitions: Definition[]): Promise<void>;
  getVersion(form: string, version: string): Promise<Definition | undefined>;
  /** The latest first. */
  listVersions(form: string): Promise<Definition[]>;
  /** The handle of every form that has a version here. */
  listHandles(): Promise<string[]>;
  /** Resolves only after the commit is durable. */
  addSubmission(submission: NewSubmission): Promise<AddResult>;
  getSubmission(id: string): Promise<Submission | undefined>;
  /** Oldest first, in batches, so that memory stays flat. */
  readSubmissions(form: string): AsyncIterable<Submission[]>;
  ping(): Promise<void>;
  /** Finishes accepted writes first. */
  close(): Promise<void>;
}
