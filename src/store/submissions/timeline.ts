import type { Insertable, Selectable, SelectQueryBuilder } from 'kysely';
import type { Answers, Outcome, Status, Submission } from '../../engine/submission.ts';
import type { Actor } from '../accounts/person.ts';
import { inTransaction, type Db } from '../db.ts';
import type { ChangeKind } from '../places/tables.ts';
import type { Tables } from '../tables.ts';
import { locateSubmission } from './read.ts';
import { erasuresOf } from '../erasure/log.ts';
import type { PartKind } from '../erasure/tables.ts';

/** What an edit replaced. */
export interface EarlierAnswers {
  version: string;
  /** The top-level keys whose answers changed. */
  keys: string[];
  /** What those held before. */
  answers: Answers;
}

export type AnswerState = Pick<Submission, 'version' | 'answers'>;

/** Whoever has an edit link can edit without end, and each edit keeps the answers that it replaced. */
const EDITS_SHOWN = 20;

type Happening =
  | { kind: 'status'; from: Status; to: Status }
  | { kind: 'note'; text: string }
  | { kind: 'erasure'; erased: PartKind; part: string }
  | { kind: 'change'; change: ChangeKind; from: Outcome; to: Outcome; earlier?: EarlierAnswers };

/** `by` is empty where no member acted: the person who answered did, or a place came free. */
export type TimelineEvent = { at: string; by: string; viaAgent: boolean } & Happening;

export type ChangeEvent = Extract<TimelineEvent, { kind: 'change' }>;

type EventRow = Selectable<Tables['submission_events']>;

function happeningIn(row: EventRow): Happening {
  if (row.note !== null) return { kind: 'note', text: row.note };
  if (row.change === null) return { kind: 'status', from: row.from_status!, to: row.to_status! };
  const earlier = row.earlier === null ? undefined : (JSON.parse(row.earlier) as EarlierAnswers);
  return { kind: 'change', change: row.change, from: row.from_outcome!, to: row.to_outcome!, earlier };
}

export function eventOf(id: string, actor: Actor): Insertable<Tables['submission_events']> {
  return {
    submission_id: id,
    at: new Date().toISOString(),
    actor_id: actor.id,
    actor_name: actor.name,
    via_agent: actor.viaAgent ? 1 : 0,
  };
}

function decodeEvent(row: EventRow): TimelineEvent {
  return { at: row.at, by: row.actor_name, viaAgent: row.via_agent === 1, ...happeningIn(row) };
}

function eventsOf(db: Db, id: string): SelectQueryBuilder<Tables, 'submission_events', object> {
  return db.selectFrom('submission_events').where('submission_id', '=', id);
}

/** Oldest first. An edit before the latest few is left out or, if it changed the outcome, comes without its answers. */
export async function timelineOf(db: Db, id: string): Promise<TimelineEvent[]> {
  const edits = eventsOf(db, id).select('seq').where('change', '=', 'edited').orderBy('seq', 'desc');
  const { seq: tooOld = 0 } = (await edits.limit(1).offset(EDITS_SHOWN).executeTakeFirst()) ?? {};
  const rows = await eventsOf(db, id)
    .selectAll()
    .where((eb) =>
      eb.or([
        eb('seq', '>', tooOld),
        eb('earlier', 'is', null),
        eb('from_outcome', '<>', eb.ref('to_outcome')),
      ]),
    )
    .orderBy('seq')
    .execute();
  const events = rows.map((row) => decodeEvent(row.seq > tooOld ? row : { ...row, earlier: null }));
  // Erasures are in their own log, since deliveries and edits go by the changes in this one.
  for (const { at, actor_name: by, kind, part } of await erasuresOf(db, id)) {
    const place = events.findLastIndex((event) => event.at <= at) + 1;
    events.splice(place, 0, {
      at,
      by,
      viaAgent: false,
      kind: 'erasure',
      erased: kind as PartKind,
      part: part!,
    });
  }
  return events;
}

/** With those that `timelineOf` leaves out. */
export async function countEvents(db: Db, id: string): Promise<number> {
  const { total } = await eventsOf(db, id)
    .select(({ fn }) => fn.countAll<number>().as('total'))
    .executeTakeFirstOrThrow();
  return total + (await erasuresOf(db, id)).length;
}

/** The changes of a submission that follow its first `passed`, oldest first. */
export async function changesAfter(db: Db, id: string, passed: number): Promise<ChangeEvent[]> {
  const changes = eventsOf(db, id).selectAll().where('change', 'is not', null).orderBy('seq');
  // SQLite takes no offset without a limit.
  const rows = await changes.limit(Number.MAX_SAFE_INTEGER).offset(passed).execute();
  return rows.map(decodeEvent).filter((event) => event.kind === 'change');
}

/** The answers as an edit found them, given those that it left. */
export function beforeEdit(
  after: Answers,
  { version, keys, answers: replaced }: EarlierAnswers,
): AnswerState {
  const added = new Set(keys.filter((key) => !Object.hasOwn(replaced, key)));
  const entries = Object.entries({ ...after, ...replaced }).filter(([key]) => !added.has(key));
  return { version, answers: Object.fromEntries(entries) };
}

/** False when there is no such submission. */
export function insertNote(db: Db, id: string, note: string, actor: Actor): Promise<boolean> {
  return inTransaction(db, async (transaction) => {
    if (!(await locateSubmission(transaction, id))) return false;
    await transaction
      .insertInto('submission_events')
      .values({ ...eventOf(id, actor), note })
      .execute();
    return true;
  });
}
