/** A filter, applied to a block's columns. */
import type { Answers } from '../../engine/submission.ts';
import { blocksLacking, type Part, type StoredBlock, type WantedParts } from '../../store/blocks/read.ts';
import { inBatches } from '../../store/batches.ts';
import type { Db } from '../../store/db.ts';
import type { RowFilter } from '../../store/submissions/scan.ts';
import { takesOutcome, takesStatus } from '../filter.ts';
import type { AnswerTest, Matcher } from '../matcher.ts';
import { partsFor, type Block, type Wanted } from './block.ts';
import { allRows, rowsPassing, rowsWhere, valueAt, type Rows } from './column.ts';
import { sieveRows, storable, WORDS_PART } from './words.ts';

/** So that one query keeps the reports' connection for a few milliseconds. */
const BLOCKS_PER_QUERY = 32;

function byFacts({ size, facts }: Block, filter: RowFilter): Rows {
  const { channel, locale, versions, period } = filter;
  let rows = rowsWhere(facts.status, allRows(size), (each) => takesStatus(filter, each));
  rows = rowsWhere(facts.outcome, rows, (each) => takesOutcome(filter, each));
  if (channel) rows = rowsWhere(facts.channel, rows, (each) => each === channel);
  if (locale) rows = rowsWhere(facts.locale, rows, (each) => each === locale);
  if (versions) rows = rowsWhere(facts.version, rows, (each) => versions.includes(each));
  if (!period) return rows;
  const [first, last] = [Date.parse(period.earliest), Date.parse(period.latest)];
  return rowsWhere(facts.quarter, rows, (each) => each >= first && each <= last);
}

function byAnswers(block: Block, rows: Rows, { keys, test }: AnswerTest): Rows {
  const { version, outcome } = block.facts;
  const columns = keys.map((key) => block.question(key));
  return rowsPassing([version, outcome, ...columns], rows, (row) => {
    const given = keys.map((key, at) => [key, valueAt(columns[at]!, row)]);
    const answers = Object.fromEntries(given.filter(([, answer]) => answer !== undefined)) as Answers;
    return test({ version: valueAt(version, row), outcome: valueAt(outcome, row), answers });
  });
}

function holds({ after, last }: Pick<StoredBlock, 'after' | 'last'>, seq: number | undefined): boolean {
  return seq !== undefined && seq > after && seq <= last;
}

/** What `selectRows` needs, and the caller's own. */
export function partsToSelect({ tests, sieve }: Matcher, { values = [], codes }: Wanted = {}): WantedParts {
  const wanted = partsFor({ values: [...values, ...tests.flatMap(({ keys }) => keys)], codes });
  return sieve.length > 0 ? { ...wanted, whole: [...wanted.whole, WORDS_PART] } : wanted;
}

/** The ids of those in which a search can find nothing. */
export async function blocksToSkip(
  db: Db,
  blocks: StoredBlock[],
  { sieve, namedSeq }: Matcher,
): Promise<Set<string>> {
  const skipped = new Set<string>();
  for (const entry of sieve) {
    const left = blocks
      .filter((block) => !skipped.has(block.id) && !holds(block, namedSeq))
      .map(({ id }) => id);
    for (const some of inBatches(left, BLOCKS_PER_QUERY))
      for (const id of await blocksLacking(db, some, WORDS_PART, entry.map(storable))) skipped.add(id);
  }
  return skipped;
}

/** Exactly the rows that pass, unless the matcher `needsRows`: then some more. */
export function selectRows(
  block: Block,
  parts: Part[],
  { rowFilter, tests, sieve, namedSeq }: Matcher,
): Rows {
  let rows = byFacts(block, rowFilter);
  if (rows.length > 0 && sieve.length > 0) {
    const found = new Set(
      sieveRows(
        parts.find(({ name }) => name === WORDS_PART)!,
        rows,
        sieve,
      ),
    );
    rows = rows.filter((row) => found.has(row) || block.seqOf(row) === namedSeq);
  }
  for (const test of tests) if (rows.length > 0) rows = byAnswers(block, rows, test);
  return rows;
}
