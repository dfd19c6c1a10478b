import { Kysely, type CompiledQuery, type QueryResult } from 'kysely';
import type { Db } from './db.ts';
import type { FormId, FormName } from './forms/id.ts';
import { groupCommit } from './group-commit.ts';
import type { Queries } from './queries.ts';
import { decodeSubmission, encodeSubmission } from './submissions/rows.ts';
import { sqliteDialect } from './sqlite/dialect.ts';
import type { Store } from './store.ts';
import { funnelCounter } from './studies/funnel-counter.ts';
import type { NewPartial } from './studies/partials.ts';
import { keepContents } from './referred/contents.ts';
import { digestsOf } from './referred/version-files.ts';
import { withLists } from './forms/versions.ts';

function throughThread(thread: Queries): Db {
  const execute = <Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> =>
    thread.execute(sql, parameters) as Promise<QueryResult<Row>>;
  return new Kysely({ dialect: sqliteDialect(execute, () => undefined) });
}

function keyOf({ workspace, handle }: FormName): string {
  return `${workspace}/${handle}`;
}

/** `intake` takes the writes and the short reads that a submission waits for; `reports` takes the owner's reads. */
export function createStore(
  intake: Queries,
  owner: Queries,
  reports: Queries,
  builders = { db: throughThread(owner), reports: throughThread(reports) },
): Store {
  let closing: Promise<void> | undefined;
  const formIds = new Map<string, FormId>();
  const funnel = funnelCounter(intake.addToFunnel);
  const partials = groupCommit((batch: NewPartial[]) => intake.keepPartials(batch).then(() => batch));

  async function close(): Promise<void> {
    await Promise.all([funnel.flush(), partials.drain()]);
    // In turn, because the last connection to close folds the log into the database.
    await Promise.all([owner.close(), reports.close()]).finally(() => intake.close());
  }

  return {
    ...intake,
    ...builders,
    funnel,
    keepPartial: partials.add,
    async saveVersions(definitions, contents) {
      if (contents) await keepContents(builders.db, digestsOf(definitions), contents);
      const ids = await intake.saveVersions(definitions);
      await withLists(builders.db, definitions);
      for (const [index, definition] of definitions.entries()) formIds.set(keyOf(definition), ids[index]!);
    },
    formIdOf(name) {
      const id = formIds.get(keyOf(name));
      if (!id) throw new Error(`No version of ${keyOf(name)} has been saved.`);
      return id;
    },
    getVersion: async (form, version) => withLists(builders.db, await intake.getVersion(form, version)),
    listVersions: async (form) => withLists(builders.reports, await reports.listVersions(form)),
    listHandles: reports.listHandles,
    addSubmission: (submission) =>
      closing
        ? Promise.reject(new Error('The store is closed.'))
        : intake.addSubmission(encodeSubmission(submission)),
    async getSubmission(id) {
      const row = await intake.getSubmissionRow(id);
      return row && decodeSubmission(row);
    },
    async getSubmissionOf(form, id) {
      const row = await intake.getSubmissionRow(id);
      return row?.form === form ? decodeSubmission(row) : undefined;
    },
    close() {
      closing ??= close();
      return closing;
    },
  };
}
