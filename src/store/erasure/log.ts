import type { Selectable } from 'kysely';
import type { Actor } from '../accounts/person.ts';
import { inBatches } from '../batches.ts';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import { createId } from '../id.ts';
import type { BulkKind, ErasureTables, PartKind, WholeKind } from './tables.ts';

export type Erasure = Selectable<ErasureTables['erasures']>;

export interface NewErasure {
  kind: WholeKind | PartKind;
  subject: string;
  part?: string;
}

function entryBy(
  form: FormId,
  actor: Actor,
): Pick<Erasure, 'id' | 'form' | 'at' | 'actor_id' | 'actor_name'> {
  const now = new Date();
  const id = createId(now.getTime());
  return { id, form, at: now.toISOString(), actor_id: actor.id, actor_name: actor.name };
}

/** Call it in the transaction that erases them. */
export async function logErasures(db: Db, form: FormId, actor: Actor, erased: NewErasure[]): Promise<void> {
  for (const some of inBatches(erased)) {
    const rows = some.map((each) => ({
      ...entryBy(form, actor),
      ...each,
      part: each.part ?? null,
      total: 1,
    }));
    await db.insertInto('erasures').values(rows).execute();
  }
}

/** Writes the log in the transaction that deletes these ids. */
export type Recorder = (db: Db, ids: string[]) => Promise<void>;

export function recordingEach(form: FormId, actor: Actor, kind: WholeKind): Recorder {
  return (db, ids) =>
    logErasures(
      db,
      form,
      actor,
      ids.map((subject) => ({ kind, subject })),
    );
}

/** All that it is told of make one entry. */
export function recordingTotal(form: FormId, actor: Actor, kind: BulkKind): Recorder {
  const entry = entryBy(form, actor);
  return async (db, { length: total }) => {
    await db
      .insertInto('erasures')
      .values({ ...entry, kind, total })
      .onConflict((conflict) =>
        conflict.column('id').doUpdateSet((eb) => ({ total: eb('erasures.total', '+', total) })),
      )
      .execute();
  };
}

/** Oldest first. */
export function erasuresOf(db: Db, subject: string): Promise<Erasure[]> {
  return db.selectFrom('erasures').selectAll().where('subject', '=', subject).orderBy('seq').execute();
}

/** Newest first, from before that `seq`. */
export async function listErasures(
  db: Db,
  forms: FormId[],
  { before = Number.MAX_SAFE_INTEGER, limit }: { before?: number; limit: number },
): Promise<Erasure[]> {
  if (forms.length === 0) return [];
  const entries = db.selectFrom('erasures').selectAll().where('form', 'in', forms);
  return entries.where('seq', '<', before).orderBy('seq', 'desc').limit(limit).execute();
}
