/** A filter made ready for one form. Nothing about answers is asked in SQL, so both stores agree with the engine. */
import type { Db } from '../store/db.ts';
import type { FormId } from '../store/forms/id.ts';
import { notesOf } from '../store/submissions/notes.ts';
import { locateSubmission } from '../store/submissions/read.ts';
import type { RowFilter, Scanned } from '../store/submissions/scan.ts';
import { periodOf } from './days.ts';
import { matchesAnswers, versionsIn, type Filter } from './filter.ts';
import { compileSearch, type Search } from './search/search.ts';
import { checkFilter } from './where/check-filter.ts';
import type { Where } from './where/compile.ts';
import { versionsToFilter } from './where/versions.ts';

/** A test that reads only some answers. */
export type AnswerTest = Where;

export interface Matcher {
  /** What the store can tell from a row's own columns. */
  rowFilter: RowFilter;
  /** Whether there is more to the filter than that. */
  readsAnswers: boolean;
  tests: AnswerTest[];
  sieve: Search['sieve'];
  /** The submission whose id is the search. */
  namedSeq?: number;
  /** `tests` and `sieve` do not settle it, so `keep` must see the rows. */
  needsRows: boolean;
  /** Those that pass everything but `rowFilter`. */
  keep(rows: Scanned[]): Promise<Scanned[]>;
}

/** Each is a pass over a block's words. A term that is in more labels than this rules out little anyway. */
const MOST_ALTERNATIVES = 20;

function rowFilterOf(filter: Filter): RowFilter {
  const { status, outcome, channel, locale, from, to } = filter;
  return {
    status,
    outcome,
    channel,
    locale,
    versions: versionsIn(filter),
    period: (from ?? to) ? periodOf(filter) : undefined,
  };
}

function fieldTest({ field, value }: Filter): AnswerTest[] {
  if (!field) return [];
  return [{ keys: [field.split('.')[0]!], test: (row) => matchesAnswers({ field, value }, row) }];
}

/** Throws a refusal for a faulty filter. */
export async function createMatcher(db: Db, form: FormId, filter: Filter): Promise<Matcher> {
  const { search: sought, field, value } = filter;
  const versions =
    (filter.where ?? sought ?? field ?? filter.locale ?? filter.version)
      ? await versionsToFilter(db, form)
      : [];
  const where = checkFilter(versions, filter);
  const tests = [...(where ? [where] : []), ...fieldTest(filter)];
  const search = sought ? compileSearch(versions, sought) : undefined;
  const isInAnyAnswer = !field && value !== undefined;
  return {
    rowFilter: rowFilterOf(filter),
    readsAnswers: tests.length > 0 || !!search || isInAnyAnswer,
    tests,
    sieve: search?.sieve.filter(({ length }) => length <= MOST_ALTERNATIVES) ?? [],
    namedSeq: search && (await locateSubmission(db, search.id))?.seq,
    needsRows: !!search || isInAnyAnswer,
    async keep(rows) {
      const passed = rows.filter(
        ({ submission }) =>
          tests.every(({ test }) => test(submission)) &&
          (!isInAnyAnswer || matchesAnswers({ value }, submission)),
      );
      if (!search || passed.length === 0) return passed;
      const notes = await notesOf(
        db,
        passed.map(({ submission }) => submission.id),
      );
      return passed.filter(({ submission }) =>
        search.matches({ ...submission, notes: notes.get(submission.id) ?? [] }),
      );
    },
  };
}
