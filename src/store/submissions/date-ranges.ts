import type { Db } from '../db.ts';
import { movesOf } from '../forms.ts';
import type { FormId } from '../forms/id.ts';
import { locateSubmission } from './read.ts';

/** The rows with `after < seq <= last`. */
export interface SeqRange {
  after: number;
  last: number;
}

/** Instants as ISO text, both included. */
export interface Period {
  earliest: string;
  latest: string;
}

interface Block extends SeqRange, Period {
  /** The submission at `last`. While it is there, no `seq` in the block can be given out again. */
  lastId: string;
}

interface Remembered {
  /** The form's count of moves when the blocks were read. */
  moves: number;
  blocks: Block[];
}

const BLOCK_ROWS = 1000;

const known = new WeakMap<Db, Map<FormId, Remembered>>();

async function readBlock(db: Db, form: FormId, after: number): Promise<Block | undefined> {
  const rest = db.selectFrom('submissions').where('form', '=', form).where('seq', '>', after);
  const end = await rest
    .select(['seq', 'id'])
    .orderBy('seq')
    .limit(1)
    .offset(BLOCK_ROWS - 1)
    .executeTakeFirst();
  if (!end) return undefined;
  const period = await rest
    .where('seq', '<=', end.seq)
    .select(({ fn }) => [fn.min('submitted_at').as('earliest'), fn.max('submitted_at').as('latest')])
    .executeTakeFirstOrThrow();
  return { after, last: end.seq, lastId: end.id, ...period };
}

/** Reads only the rows that came since the last call, unless a move has put others among them. */
async function blocksOf(db: Db, form: FormId, moves: number): Promise<Block[]> {
  const byForm = known.get(db) ?? new Map<FormId, Remembered>();
  known.set(db, byForm);
  const earlier = byForm.get(form);
  const blocks = earlier?.moves === moves ? [...earlier.blocks] : [];
  while (blocks.length > 0 && !(await locateSubmission(db, blocks.at(-1)!.lastId))) blocks.pop();
  for (;;) {
    const block = await readBlock(db, form, blocks.at(-1)?.last ?? 0);
    if (!block) break;
    blocks.push(block);
  }
  byForm.set(form, { moves, blocks });
  return blocks;
}

/**
 * Where a period's submissions can be, oldest first. An index on the date would slow every insert, and
 * bisecting would lose rows, since a clock that is set back or a seeded store puts dates out of order.
 * So each process remembers the first and last date of every thousand rows.
 */
export async function rangesOf(db: Db, form: FormId, period: Period): Promise<SeqRange[]> {
  const blocks = await blocksOf(db, form, await movesOf(db, form));
  const inPeriod = blocks.filter(
    ({ earliest, latest }) => latest >= period.earliest && earliest <= period.latest,
  );
  const ranges: SeqRange[] = [];
  for (const { after, last } of [...inPeriod, { after: blocks.at(-1)?.last ?? 0, last: Infinity }]) {
    const previous = ranges.at(-1);
    if (previous?.last === after) previous.last = last;
    else ranges.push({ after, last });
  }
  return ranges;
}
