/** Translates a cell that holds a rule, and reports what is lost or changed on the way. */
import { Untranslatable } from '../expressions.ts';
import { behaviour, type Change, type YamlMap } from '../imported.ts';
import type { XPathContext } from './logic/context.ts';
import { truth } from './logic/conversions.ts';
import { BARE_ANSWER } from './logic/differences.ts';
import { Faulty, MissingFile, TooLarge } from './logic/failures.ts';
import type { Fragment } from './logic/fragments.ts';
import { fitting, translate } from './logic/translate.ts';
import { parseXPath, type XPath } from './logic/xpath.ts';
import type { OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isNo, isYes } from './workbook.ts';
import type { Attempt } from './attempt.ts';
import { contextOf } from './rule-context.ts';

const LEFT_OUT: Record<string, string> = {
  relevant: 'a condition was left out, so its question always shows',
  required: 'a condition for `required` was left out, so the answer is optional',
  calculation: 'a calculation was left out',
  constraint: 'a constraint, or a part of one, was left out',
  choice_filter: 'a choice_filter, or a part of one, was left out',
  repeat_count: 'a repeat_count was left out',
  type: 'a choice from a repeat is typed in as text',
};

function causeOf(column: string, failure: Untranslatable): string {
  if (column === 'type') return LEFT_OUT[column]!;
  if (failure instanceof MissingFile)
    return 'a rule was left out, as it needs a file that is not beside the workbook';
  return failure instanceof Faulty
    ? 'a rule was left out, as it is faulty in the source too'
    : LEFT_OUT[column]!;
}

type Use<Result> = (tree: XPath, context: XPathContext) => Result;

/** A row's cell, and the field above which its losses are written. */
export interface Cell {
  item: OutlineItem;
  column: string;
  subject: YamlMap;
  book: WorkbookIndex;
  /** It becomes a check, as a constraint does. */
  isCheck?: boolean;
}

export function loseRule({ item, column, subject, book }: Cell, change: Change): void {
  const detail = [`${column} \`${item.cells.get(column)!}\``, change.detail ?? []].flat().join(': ');
  book.ledger.lose(subject, { ...change, detail }, item.place);
}

/** The result of `use` for the cell or, given `part`, for that part of it. A failure is reported, and given back. */
export function tryRule<Result>(cell: Cell, use: Use<Result>, part?: XPath): Result | Untranslatable {
  const { item: from, column, book, isCheck = column === 'constraint' } = cell;
  const text = from.cells.get(column)!;
  const isWord = column !== 'calculation' && column !== 'repeat_count' && (isYes(text) || isNo(text));
  for (let isSplit = false; ; isSplit = true) {
    const attempt: Attempt = {
      book,
      from,
      column,
      isCheck,
      isSplit,
      draws: 0,
      effects: [],
      changes: new Map(),
    };
    try {
      const result = use(part ?? parseXPath(isWord ? `${isYes(text)}()` : text), contextOf(attempt));
      for (const effect of attempt.effects) effect();
      for (const [cause, effect] of attempt.changes) loseRule(cell, { cause, effect });
      return result;
    } catch (error) {
      if (!(error instanceof Untranslatable)) throw error;
      if (error instanceof TooLarge && !isSplit) continue;
      loseRule(cell, behaviour(causeOf(column, error), error.message));
      return error;
    }
  }
}

/** The same, with nothing for an empty cell or a failure. */
export function withRule<Result>(cell: Cell, use: Use<Result>, part?: XPath): Result | undefined {
  const result = cell.item.cells.has(cell.column) ? tryRule(cell, use, part) : undefined;
  return result instanceof Untranslatable ? undefined : result;
}

export function asCondition(tree: XPath, context: XPathContext): Fragment {
  const value = translate(tree, context);
  if (value.isAnswer) context.differs(BARE_ANSWER);
  return fitting(truth(value));
}
