import { CompiledQuery, type Kysely, type QueryResult } from 'kysely';
import type { Definition } from '../engine/form.ts';
import { countSubmissions } from './counts.ts';
import type { FormId } from './forms.ts';
import { groupCommit } from './group-commit.ts';
import { getSubmissionRow } from './read-submissions.ts';
import type { EncodedSubmission, SubmissionRow } from './rows.ts';
import type { AddResult, Store } from './store.ts';
import type { Tables } from './tables.ts';
import { addUpload, getUploads, removeAbandonedUploads } from './uploads.ts';
import { getVersion, listHandles, listVersions, saveVersions } from './versions.ts';
import { writeSubmissions } from './write-submissions.ts';

/** The store's work on one connection. Arguments and results are plain data, so they can cross threads. */
export interface Queries extends Omit<
  Store,
  | 'db'
  | 'reports'
  | 'counters'
  | 'lastPosts'
  | 'saveVersions'
  | 'formIdOf'
  | 'addSubmission'
  | 'getSubmission'
  | 'getSubmissionOf'
> {
  /** Gives each definition's form. */
  saveVersions(definitions: Definition[]): Promise<FormId[]>;
  addSubmission(submission: EncodedSubmission): Promise<AddResult>;
  getSubmissionRow(id: string): Promise<SubmissionRow | undefined>;
  execute(sql: string, parameters: readonly unknown[]): Promise<QueryResult<unknown>>;
}

export function createQueries(db: Kysely<Tables>): Queries {
  const writes = groupCommit((batch: EncodedSubmission[]) => writeSubmissions(db, batch));
  return {
    saveVersions: (definitions) => saveVersions(db, definitions),
    getVersion: (form, version) => getVersion(db, form, version),
    listVersions: (form) => listVersions(db, form),
    listHandles: () => listHandles(db),
    addSubmission: writes.add,
    getSubmissionRow: (id) => getSubmissionRow(db, id),
    execute: (sql, parameters) => db.executeQuery(CompiledQuery.raw(sql, [...parameters])),
    countSubmissions: (form) => countSubmissions(db, form),
    addUpload: (upload) => addUpload(db, upload),
    getUploads: (ids) => getUploads(db, ids),
    removeAbandonedUploads: (before) => removeAbandonedUploads(db, before),
    async ping() {
      await db.selectFrom('versions').select('form').limit(1).execute();
    },
    async close() {
      await writes.drain();
      // Queues behind any transaction that is still running, which `destroy` would cut off.
      // It fails only if the database is down, and then nothing is running.
      await db
        .connection()
        .execute(async () => {})
        .catch(() => undefined);
      await db.destroy();
    },
  };
}
