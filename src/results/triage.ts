import type { Insertable, Kysely } from 'kysely';
import type { Status } from '../engine/submission.ts';
import { queueRestored } from '../store/deliveries/outbox.ts';
import { Refusal } from '../errors/refusal.ts';
import { changeCount } from '../store/counts.ts';
import type { FormId } from '../store/forms.ts';
import type { Store } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';
import type { Actor } from '../store/accounts/person.ts';

export type TimelineEvent = { at: string; by: string; viaAgent: boolean } & (
  { kind: 'status'; from: Status; to: Status } | { kind: 'note'; text: string }
);

interface Held {
  id: string;
  status: Status;
}

const LONGEST_NOTE = 10_000;

/** The intake waits while a transaction is open, so each takes only this many submissions. */
const PER_TRANSACTION = 200;

/**
 * Runs `change` on those of `ids` that belong to the form, a few to a transaction, and yields what it
 * returns after each commit.
 */
export async function* changeInTurns<Result>(
  { db }: Store,
  form: FormId,
  ids: string[],
  change: (transaction: Kysely<Tables>, held: Held[]) => Promise<Result>,
): AsyncGenerator<Result> {
  for (let start = 0; start < ids.length; start += PER_TRANSACTION) {
    const result = await db.transaction().execute(async (transaction) => {
      // With the form in the query, SQLite would walk that form's whole index.
      const rows = await transaction
        .selectFrom('submissions')
        .select(['id', 'form', 'status'])
        .where('id', 'in', ids.slice(start, start + PER_TRANSACTION))
        .execute();
      const held = rows.filter((row) => row.form === form);
      return held.length > 0 ? change(transaction, held) : undefined;
    });
    if (result !== undefined) yield result;
  }
}

/** Takes submissions out of the counts of the statuses that they had. */
export async function uncount(transaction: Kysely<Tables>, form: FormId, held: Held[]): Promise<void> {
  for (const [status, { length }] of Map.groupBy(held, (each) => each.status)) {
    await changeCount(transaction, form, status, -length);
  }
}

function eventOf(id: string, actor: Actor): Insertable<Tables['submission_events']> {
  return {
    submission_id: id,
    at: new Date().toISOString(),
    actor_id: actor.id,
    actor_name: actor.name,
    via_agent: actor.viaAgent ? 1 : 0,
  };
}

/**
 * The only place where a stored status changes, and so the only one where a submission leaves spam.
 * The form's `limit` is not checked: restoring past it is the owner's choice.
 */
async function move(
  transaction: Kysely<Tables>,
  form: FormId,
  held: Held[],
  status: Status,
  actor: Actor,
): Promise<number> {
  const moving = held.filter((each) => each.status !== status);
  if (moving.length === 0) return 0;
  const ids = moving.map(({ id }) => id);
  await transaction.updateTable('submissions').set({ status }).where('id', 'in', ids).execute();
  await uncount(transaction, form, moving);
  await changeCount(transaction, form, status, moving.length);
  await queueRestored(
    transaction,
    form,
    moving.flatMap((each) => (each.status === 'spam' ? each.id : [])),
  );
  await transaction
    .insertInto('submission_events')
    .values(
      moving.map((each) => ({ ...eventOf(each.id, actor), from_status: each.status, to_status: status })),
    )
    .execute();
  return moving.length;
}

/** Gives the number that changed. Ids of other forms, and submissions that have the status, are passed over. */
export async function setStatus(
  store: Store,
  form: FormId,
  ids: string[],
  status: Status,
  actor: Actor,
): Promise<number> {
  const turns = changeInTurns(store, form, ids, (transaction, held) =>
    move(transaction, form, held, status, actor),
  );
  return (await Array.fromAsync(turns)).reduce((sum, changed) => sum + changed, 0);
}

export async function addNote(store: Store, id: string, text: string, actor: Actor): Promise<void> {
  const note = text.replace(/\r\n?/g, '\n').replaceAll('\0', '').toWellFormed().trim();
  if (!note) throw new Refusal(400, 'Write something in the note.');
  if (note.length > LONGEST_NOTE)
    throw new Refusal(
      400,
      `A note can have ${LONGEST_NOTE} characters at most; this one has ${note.length}.`,
    );
  await store.db.transaction().execute(async (transaction) => {
    const found = await transaction
      .selectFrom('submissions')
      .select('id')
      .where('id', '=', id)
      .executeTakeFirst();
    if (!found) throw new Refusal(404, 'This submission has been deleted.');
    await transaction
      .insertInto('submission_events')
      .values({ ...eventOf(id, actor), note })
      .execute();
  });
}

/** Notes and changes of status, oldest first. */
export async function timelineOf(store: Store, id: string): Promise<TimelineEvent[]> {
  const rows = await store.db
    .selectFrom('submission_events')
    .selectAll()
    .where('submission_id', '=', id)
    .orderBy('seq')
    .execute();
  return rows.map((row) => ({
    at: row.at,
    by: row.actor_name,
    viaAgent: row.via_agent === 1,
    ...(row.note === null
      ? { kind: 'status', from: row.from_status!, to: row.to_status! }
      : { kind: 'note', text: row.note }),
  }));
}
