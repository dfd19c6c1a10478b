import { CompiledQuery, type QueryResult } from 'kysely';
import { formsToIndex } from './blocks/read.ts';
import type { Db } from './db.ts';
import type { FormId } from './forms/id.ts';
import { listHandles, readVersion, readVersions, saveVersions } from './forms/versions.ts';
import { groupCommit } from './group-commit.ts';
import { placesOf, takenAmong } from './places/read.ts';
import { addToFunnel } from './studies/funnel.ts';
import { keepPartials } from './studies/partials.ts';
import { finishCounting } from './places/recount.ts';
import { countSubmissions } from './submissions/counts.ts';
import { getSubmissionRow } from './submissions/read.ts';
import type { AddResult, EncodedSubmission } from './submissions/rows.ts';
import { addUpload, getUploads, removeAbandonedUploads } from './submissions/uploads.ts';
import { writeSubmissions } from './submissions/write.ts';
import { drawStarts } from './starts/draw.ts';
import { getStart, releaseStart } from './starts/rows.ts';

function execute(db: Db, sql: string, parameters: readonly unknown[]): Promise<QueryResult<unknown>> {
  return db.executeQuery(CompiledQuery.raw(sql, [...parameters]));
}

async function ping(db: Db): Promise<void> {
  await db.selectFrom('versions').select('form').limit(1).execute();
}

/** What a connection does by name, in its own thread if it has one. So arguments and results are plain data. */
const QUERIES = {
  saveVersions,
  getVersion: readVersion,
  listVersions: readVersions,
  listHandles,
  getSubmissionRow,
  countSubmissions,
  placesOf,
  takenAmong,
  drawStarts,
  getStart,
  releaseStart,
  addToFunnel,
  keepPartials,
  addUpload,
  getUploads,
  removeAbandonedUploads,
  formsToIndex,
  execute,
  ping,
};

type WithoutDb<Query> = Query extends (db: Db, ...args: infer Args) => infer Result
  ? (...args: Args) => Result
  : never;

type NamedQueries = { [Name in keyof typeof QUERIES]: WithoutDb<(typeof QUERIES)[Name]> };

/** The store's work on one connection. */
export interface Queries extends NamedQueries {
  addSubmission(submission: EncodedSubmission): Promise<AddResult>;
  /** Finishes accepted writes first. */
  close(): Promise<void>;
}

/** A method for each name, which hands its arguments to `run`. */
export function namedQueries(
  run: (name: keyof NamedQueries, args: unknown[]) => Promise<unknown>,
): NamedQueries {
  const names = Object.keys(QUERIES) as (keyof NamedQueries)[];
  return Object.fromEntries(
    names.map((name) => [name, (...args: unknown[]) => run(name, args)]),
  ) as NamedQueries;
}

export function createQueries(db: Db): Queries {
  const counts = new Map<FormId, Promise<void>>();
  const writes = groupCommit((batch: EncodedSubmission[]) => writeSubmissions(db, batch));

  async function addSubmission(submission: EncodedSubmission): Promise<AddResult> {
    const result = await writes.add(submission);
    if (result.kind !== 'counting') return result;
    const { form } = submission;
    if (!counts.has(form))
      counts.set(
        form,
        finishCounting(db, form).finally(() => counts.delete(form)),
      );
    await counts.get(form);
    return addSubmission(submission);
  }

  return {
    ...namedQueries((name, args) =>
      (QUERIES[name] as (db: Db, ...args: unknown[]) => Promise<unknown>)(db, ...args),
    ),
    addSubmission,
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
