import { sql, SqliteAdapter, type RawBuilder } from 'kysely';
import type { Db } from '../db.ts';
import type { FormId } from '../forms/id.ts';
import type { SeqRange } from '../submissions/date-ranges.ts';

export interface Part {
  name: string;
  codes: Uint8Array;
  /** Null where it was not asked for. */
  dictionary: string | null;
}

export interface StoredBlock extends SeqRange {
  id: string;
  size: number;
  isFull: boolean;
}

/** Names of parts: those that are needed whole, and those whose codes are enough. */
export interface WantedParts {
  whole: string[];
  codes: string[];
}

/** A long text may be tried at every place in a dictionary. Its start is enough for a sieve. */
const LONGEST_SOUGHT = 24;

/** The oldest first. */
export async function listBlocks(db: Db, form: FormId, format: string): Promise<StoredBlock[]> {
  const rows = await db
    .selectFrom('blocks')
    .select(['id', 'after_seq as after', 'last_seq as last', 'size', 'is_full'])
    .where('form', '=', form)
    .where('format', '=', format)
    .orderBy('last_seq')
    .execute();
  return rows.map(({ is_full, ...block }) => ({ ...block, isFull: is_full === 1 }));
}

/** By block. One statement, so it gives all that a block has of them, or leaves out one that has been dropped. */
export async function readParts(
  db: Db,
  blocks: string[],
  { whole, codes }: WantedParts,
): Promise<Map<string, Part[]>> {
  if (blocks.length === 0) return new Map();
  const parts = await db
    .selectFrom('block_parts')
    .select((eb) => [
      'block',
      'name',
      'codes',
      eb.case().when('name', 'in', whole).then(eb.ref('dictionary')).end().as('dictionary'),
    ])
    .where('block', 'in', blocks)
    .where('name', 'in', [...whole, ...codes])
    .execute();
  return Map.groupBy(parts, ({ block }) => block);
}

/** SQLite's `like` is seven times as slow. */
function lacks(db: Db, text: string): RawBuilder<boolean> {
  const position = db.getExecutor().adapter instanceof SqliteAdapter ? 'instr' : 'strpos';
  return sql`${sql.raw(position)}(dictionary, ${Array.from(text).slice(0, LONGEST_SOUGHT).join('')}) = 0`;
}

/** Those of the blocks whose part of this name has none of the texts. They are told without leaving the database. */
export async function blocksLacking(
  db: Db,
  blocks: string[],
  name: string,
  texts: string[],
): Promise<string[]> {
  const rows = await db
    .selectFrom('block_parts')
    .select('block')
    .where('block', 'in', blocks)
    .where('name', '=', name)
    .where((eb) => eb.and(texts.map((text) => lacks(db, text))))
    .execute();
  return rows.map(({ block }) => block);
}

/** The forms that have at least `least` submissions in no block. */
export async function formsToIndex(db: Db, format: string, least: number): Promise<FormId[]> {
  const indexed = db
    .selectFrom('blocks')
    .select(({ fn }) => fn.sum<number>('size').as('size'))
    .where(sql<boolean>`blocks.form = submission_counts.form`)
    .where('format', '=', format);
  const rows = await db
    .selectFrom('submission_counts')
    .select('form')
    .groupBy('form')
    .having(sql`sum(total) - coalesce(${indexed}, 0)`, '>=', least)
    .execute();
  return rows.map(({ form }) => form);
}
