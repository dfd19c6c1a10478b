/** Carries what one workspace holds under a handle to another. */
import { setTimeout as sleep } from 'node:timers/promises';
import { releaseFromLimits } from '../accounts/form-limits.ts';
import { inTransaction, type Db } from '../db.ts';
import { copyUnsubscribed } from '../deliveries/unsubscribed.ts';
import { inviteIn } from '../form-keys.ts';
import { countIn, countOut } from '../submissions/counts.ts';
import { formsWithHandle, registerForm, type StoredForm } from '../forms.ts';
import { countPlaces, offerFreePlaces, releasePlaces } from '../places/triage.ts';
import { announceChange } from '../publishing/changes.ts';
import { listStandings, putStanding } from '../publishing/standings.ts';
import { revokeSummaryLinks } from '../sharing/links.ts';
import { moveFunnel } from '../studies/funnel.ts';
import type { FormId } from './id.ts';
import { copyVersions } from './versions.ts';

type TableWithIds =
  'starts' | 'saved_answers' | 'partials' | 'uploads' | 'form_keys' | 'deliveries' | 'erasures';

interface Ends {
  from: FormId;
  to: FormId;
}

/** The intake waits while a transaction is open, so each takes only this many rows of a table. */
const PER_TURN = 500;
/** SQLite's lock has no queue: a server that waits for it gets it only while it is free. */
const PAUSE_MS = 10;

/** Where both forms know a key, it stays with the earlier submission, so that a retry gets its first result. */
async function settleKeys(db: Db, { from, to }: Ends, keys: string[]): Promise<void> {
  const rows = await db
    .selectFrom('submissions')
    .select(['seq', 'idempotency_key'])
    .where('form', 'in', [from, to])
    .where('idempotency_key', 'in', keys)
    .execute();
  const later = [...Map.groupBy(rows, (row) => row.idempotency_key).values()]
    .filter((rivals) => rivals.length > 1)
    .map((rivals) => Math.max(...rivals.map(({ seq }) => seq)));
  if (later.length === 0) return;
  await db
    .updateTable('submissions')
    .set({ idempotency_key: null, idempotency_digest: null })
    .where('seq', 'in', later)
    .execute();
}

async function moveSubmissions(db: Db, ends: Ends): Promise<number> {
  const { from, to } = ends;
  const rows = await db
    .selectFrom('submissions')
    .select(['seq', 'id', 'status', 'outcome', 'idempotency_key'])
    .where('form', '=', from)
    .orderBy('seq')
    .limit(PER_TURN)
    .execute();
  if (rows.length === 0) return 0;
  const keys = rows.flatMap((row) => row.idempotency_key ?? []);
  if (keys.length > 0) await settleKeys(db, ends, keys);
  // Apart from its submission, an invitation would work again.
  const invites = keys.flatMap((key) => inviteIn(key) ?? []);
  if (invites.length > 0)
    await db
      .updateTable('form_keys')
      .set({ form: to })
      .where('form', '=', from)
      .where('id', 'in', invites)
      .execute();

  const ids = rows.map(({ id }) => id);
  await releasePlaces(db, from, ids, () => true);
  await db.updateTable('submissions').set({ form: to }).where('id', 'in', ids).execute();
  await countPlaces(db, to, ids);
  await countOut(db, from, rows);
  await countIn(db, to, rows);
  await db
    .updateTable('forms')
    .set((eb) => ({ moves: eb('moves', '+', 1) }))
    .where('id', 'in', [from, to])
    .execute();
  return rows.length;
}

async function moveRows(db: Db, { from, to }: Ends, table: TableWithIds): Promise<number> {
  const some = db.selectFrom(table).select('id').where('form', '=', from).limit(PER_TURN);
  const moved = await db.updateTable(table).set({ form: to }).where('id', 'in', some).executeTakeFirst();
  return Number(moved.numUpdatedRows);
}

/** An address that both have stays one destination, with the receiving workspace's secret, or it would get everything twice. */
async function mergeTwins(db: Db, { from, to }: Ends): Promise<number> {
  const twins = await db
    .selectFrom('destinations as old')
    .innerJoin('destinations as kept', (join) =>
      join.onRef('kept.kind', '=', 'old.kind').onRef('kept.target', '=', 'old.target'),
    )
    .select(['old.id as old', 'kept.id as kept', 'old.condition as one', 'kept.condition as other'])
    .where('old.form', '=', from)
    .where('kept.form', '=', to)
    .execute();
  for (const { old, kept, one, other } of twins) {
    const some = db.selectFrom('deliveries').select('id').where('destination_id', '=', old).limit(PER_TURN);
    const { numUpdatedRows } = await db
      .updateTable('deliveries')
      .set({ destination_id: kept })
      .where('id', 'in', some)
      .executeTakeFirst();
    if (Number(numUpdatedRows) === PER_TURN) return PER_TURN;
    // It goes on getting whatever either of them got.
    const condition = one === other ? one : one && other && `(${other}) or (${one})`;
    await db.updateTable('destinations').set({ condition }).where('id', '=', kept).execute();
    await db.deleteFrom('destinations').where('id', '=', old).execute();
  }
  return 0;
}

/** The handle now stands for the new workspace's form, if it stood for the old one's. */
async function handOver(db: Db, source: StoredForm, to: FormId): Promise<void> {
  const both = (await formsWithHandle(db, source.handle)).filter(({ id }) => id === source.id || id === to);
  const recency = Math.max(1, ...both.map((form) => form.recency));
  await db.updateTable('destinations').set({ form: to }).where('form', '=', source.id).execute();
  await db.updateTable('saved_filters').set({ form: to }).where('form', '=', source.id).execute();
  await copyUnsubscribed(db, source.id, to);
  await releaseFromLimits(db, source);
  if (source.has_receipt && both[0]?.id === source.id)
    await db.updateTable('forms').set({ has_receipt: 1 }).where('id', '=', to).execute();
  const [standing] = await listStandings(db, source.id);
  if (standing) {
    await putStanding(db, to, standing.standing, standing.actor);
    await announceChange(db);
  }
  await db.updateTable('forms').set({ recency }).where('id', '=', to).execute();
  await db.updateTable('forms').set({ recency: 0 }).where('id', '=', source.id).execute();
}

/** One transaction's work. A step runs only when those before it have nothing left. Tells whether all is moved. */
async function takeTurn(db: Db, source: StoredForm, to: FormId): Promise<boolean> {
  const ends = { from: source.id, to };
  // At every turn, since a deploy may add a version meanwhile.
  await copyVersions(db, source.id, to);
  // The receiving workspace has not chosen to share anything.
  await revokeSummaryLinks(db, { form: source.id });
  const steps = [
    () => moveRows(db, ends, 'uploads'),
    () => moveSubmissions(db, ends),
    () => moveRows(db, ends, 'form_keys'),
    () => moveRows(db, ends, 'saved_answers'),
    () => moveRows(db, ends, 'deliveries'),
    () => moveRows(db, ends, 'partials'),
    () => moveRows(db, ends, 'starts'),
    () => moveRows(db, ends, 'erasures'),
    () => moveFunnel(db, source.id, to, PER_TURN),
    () => mergeTwins(db, ends),
  ];
  for (const step of steps) if ((await step()) === PER_TURN) return false;
  await handOver(db, source, to);
  await offerFreePlaces(db, to);
  return true;
}

/**
 * Works in short transactions, so servers go on meanwhile, and yields after each. Each leaves every row whole in one
 * workspace or the other, so a move that was cut short is finished by the next.
 */
export async function* moveForm(db: Db, source: StoredForm, workspace: string): AsyncGenerator<void> {
  const { handle } = source;
  const target = await inTransaction(db, (transaction) => registerForm(transaction, { workspace, handle }));
  if (target.id === source.id) return;
  while (!(await inTransaction(db, (transaction) => takeTurn(transaction, source, target.id)))) {
    yield;
    await sleep(PAUSE_MS);
  }
}
