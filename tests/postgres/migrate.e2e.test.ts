import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { createToken } from '../../src/store/accounts/tokens.ts';
import { addUser } from '../../src/accounts/users.ts';
import { addNote } from '../../src/results/notes.ts';
import { definition, openForTest, postgresUrl, readAll, sqliteUrl, submission } from '../store/fixtures.ts';
import { queryOnce } from '../support/postgres.ts';
import { runCli } from '../support/server.ts';

const actor = { id: 'u', name: 'Owner', viaAgent: false };
const keyed = submission({
  idempotency: { key: 'k', digest: 'd' },
  uploads: ['file'],
  answers: { a: 'é\0😀' },
  notShown: 'b',
  seed: 'abc',
});

const migrate = (from, to) => runCli(['migrate', '--to', to], { env: { ASKWELL_DATABASE_URL: from } });

async function filledStore() {
  const url = sqliteUrl();
  const store = await openForTest(url);
  await store.saveVersions([definition('v1')]);
  await store.addUpload({
    id: 'file',
    form: 'meetup',
    field: 'f',
    name: 'a',
    type: 't',
    size: 2 ** 33,
    sha256: '',
  });
  const { id } = await store.addSubmission(keyed);
  await Promise.all(
    Array.from({ length: 1100 }, (_, n) => store.addSubmission(submission({ answers: { n } }))),
  );
  await addNote(store, id, 'Seen', actor);
  await addUser(store.db, { name: 'A', email: 'a@example.com', isVouchedFor: true });
  await createToken(store.db, 'default', 'Test');
  return { url, store, id };
}

test('moves every table, and the store carries on', async () => {
  const [{ url, store, id }, to] = [await filledStore(), await postgresUrl()];
  const { code, stdout, output } = await migrate(url, to);
  expect(code, output).toBe(0);
  expect(stdout).toContain('submissions\t1101\n');
  expect(output).not.toContain(new URL(to).password);

  const moved = await openForTest(to);
  const rowsOf = async ({ db }, table) =>
    (await db.selectFrom(table).selectAll().execute()).map((row) => JSON.stringify(row)).sort();
  for (const { name } of await store.db.introspection.getTables()) {
    if (name !== 'askwell_migrations')
      expect(await rowsOf(moved, name), name).toEqual(await rowsOf(store, name));
  }
  expect(await moved.getSubmission(id)).toMatchObject({ notShown: 'b', seed: 'abc' });
  expect(await moved.addSubmission(keyed)).toEqual({ kind: 'repeated', id, outcome: 'complete' });
  const next = await moved.addSubmission(submission());
  expect((await readAll(moved)).at(-1).id).toBe(next.id);
  await addNote(moved, id, 'Moved', actor);

  expect(await migrate(url, to)).toMatchObject({ code: 1, stderr: expect.stringContaining('not empty') });
  expect(await moved.countSubmissions('meetup')).toBe(1102);
});

test('copies nothing when one table fails, and can be run again', async () => {
  const [{ url, store }, to] = [await filledStore(), await postgresUrl()];
  await sql`create table stray (a text)`.execute(store.db);
  expect((await migrate(url, to)).stderr).toContain('Nothing was copied: the table stray');
  expect(await queryOnce(to, 'select id from submissions')).toEqual([]);
  await sql`drop table stray`.execute(store.db);
  expect((await migrate(url, to)).code).toBe(0);
});

test("leaves another program's database untouched", async () => {
  const [url, to] = [sqliteUrl(), await postgresUrl()];
  await openForTest(url);
  await queryOnce(to, 'create table orders as select 1 as id');
  expect((await migrate(url, to)).stderr).toContain('the table orders has rows');
  expect(await queryOnce(to, `select tablename from pg_tables where schemaname = 'public'`)).toHaveLength(1);
});
