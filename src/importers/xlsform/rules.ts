/** Translates a cell that holds a rule, and reports what is lost or changed on the way. */
import { Untranslatable } from '../expressions.ts';
import { behaviour, type Change, type YamlMap } from '../imported.ts';
import { answerOf, atPlaces, POSITION, read, type Reader } from './answers.ts';
import { choose } from './logic/choose.ts';
import { equal } from './logic/comparisons.ts';
import type { XPathContext } from './logic/context.ts';
import { asSpelt, truth } from './logic/conversions.ts';
import { BARE_ANSWER } from './logic/differences.ts';
import { DeadEnd, Faulty, MissingFile, TooLarge } from './logic/failures.ts';
import { atom, call, constant, EMPTY, join, ONE, traitsOf, TRUE, type Fragment } from './logic/fragments.ts';
import { lookUp } from './logic/tables.ts';
import { fitting, translate } from './logic/translate.ts';
import { parseXPath, REFERENCE, rowNamed, type Path, type XPath } from './logic/xpath.ts';
import { repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import type { Reference } from './references.ts';
import { convert } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isNo, isYes } from './workbook.ts';

const LEFT_OUT: Record<string, string> = {
  relevant: 'a condition was left out, so its question always shows',
  required: 'a condition for `required` was left out, so the answer is optional',
  calculation: 'a calculation was left out',
  constraint: 'a constraint, or a part of one, was left out',
  choice_filter: 'a choice_filter, or a part of one, was left out',
  repeat_count: 'a repeat_count was left out',
};
/** The middle of each hundredth. */
const SHARES = Array.from({ length: 100 }, (_, index) => String((index * 10 + 5) / 1000));
const STORABLE = ['text', 'number', 'boolean', 'date', 'time', 'datetime'];

/** One try at one rule. What it adds to the definition and to the report waits until it has succeeded. */
export interface Attempt {
  book: WorkbookIndex;
  from: OutlineItem;
  column: string;
  isSplit: boolean;
  /** How often it has called `random()`. */
  draws: number;
  effects: (() => void)[];
  changes: Map<string, Change['effect']>;
}

/** A field that the source does not have. `put` gives it its place. */
function madeUp(
  attempt: Attempt,
  id: string,
  name: string,
  keys: YamlMap,
  put: (field: YamlMap) => void,
): string {
  const { book, from, effects } = attempt;
  const made = book.madeUp.get(id) ?? { field: { key: book.keys.take(name), ...keys }, isPlaced: false };
  book.madeUp.set(id, made);
  effects.push(() => {
    if (made.isPlaced) return;
    made.isPlaced = true;
    book.ledger.added.questions.add(book.ledger.track(made.field, from.place));
    put(made.field);
  });
  return made.field.key as string;
}

function stored(attempt: Attempt, place: string, value: Fragment, put: (field: YamlMap) => void): Fragment {
  if (!STORABLE.includes(value.kind))
    throw new Untranslatable(`\`${value.code}\` cannot be kept in a calculated field`);
  const keys = { type: 'calculated', value: fitting(value).code, display: 'hidden' };
  const key = madeUp(attempt, `${place} ${value.code}`, `${attempt.from.key}_part`, keys, put);
  attempt.changes.set('a part of a rule became a hidden calculation of its own', 'content');
  const condition = value.condition && stored(attempt, place, value.condition, put);
  return { ...atom(key, value.kind), ...traitsOf(value), condition };
}

/** `within` is the repeat whose instances evaluate it, where that is not the rule's own level. */
function mustBeKnown(
  { item, spans }: Reference,
  { book, from, column }: Attempt,
  within?: OutlineItem,
): void {
  const holder = spans[0]?.repeat ?? item;
  if (!holder || item!.type.isClock) return;
  const [own, theirs] = [repeatsAround(from), repeatsAround(holder)];
  if (own.includes(holder) && spans.length > 0)
    throw new Untranslatable(`it reads the other entries of \`${holder.name}\` from inside one`);
  if (within) {
    const isShared = theirs.every((repeat) => repeatsAround(within).includes(repeat));
    if (theirs.includes(within) || (isShared && book.isBefore(holder, within))) return;
    throw new Untranslatable(
      `its filter needs \`${holder.name}\`, which does not come before \`${within.name}\``,
    );
  }
  const mayBeLater = column === 'constraint' && theirs.length === own.length;
  if (!mayBeLater && !book.isBefore(holder, from))
    throw new Untranslatable(
      holder === from ? 'it needs its own answer' : `\`${holder.name}\` does not come before it`,
    );
}

function labelOf(
  attempt: Attempt,
  question: OutlineItem | undefined,
  value: Fragment,
  context: XPathContext,
): Fragment {
  const { book } = attempt;
  const list = question && book.lists.of(question);
  if (!list) {
    const Reason = question?.type.loss ? MissingFile : Faulty;
    throw new Reason('`jr:choice-name` names no question with a list');
  }
  const isAsked = !book.results.has(question) && value.code === book.codeOf(question);
  if (isAsked) return call('label', [value], 'text');
  const { locales, byName } = book.languages;
  if (locales.length > 1)
    context.differs('the label of a choice that is worked out is in the first language only', 'content');
  const columns = [
    ...[...byName].filter(([, locale]) => locale === locales[0]).map(([name]) => `label::${name}`),
    'label',
  ];
  const pairs = list.rows.map(({ cells, value: name = '' }): [string, string] => {
    const [label = name] = columns.flatMap((column) => cells.get(column) ?? []);
    return [name, convert(label, false)];
  });
  const isPiped = ([, label]: [string, string]): boolean => label.search(REFERENCE) >= 0;
  const piped = (label: string): Fragment => {
    const parts = label
      .split(REFERENCE)
      .map((part, at) => (at % 2 ? asSpelt(context.answer(rowNamed(part))) : constant(part)));
    return call('concat', parts, 'text');
  };
  return pairs.filter(isPiped).reduce(
    (otherwise, [name, label]) => choose(equal(value, constant(name)), piped(label), otherwise),
    lookUp(
      value,
      pairs.filter((pair) => !isPiped(pair)),
      context,
    ),
  );
}

function unlessDeadEnd(resolve: () => Reference): Reference | undefined {
  try {
    return resolve();
  } catch (error) {
    if (error instanceof DeadEnd) return undefined;
    throw error;
  }
}

function contextOf(attempt: Attempt, here = attempt.from, within?: OutlineItem): XPathContext {
  const { book, from, column, isSplit, changes } = attempt;
  const resolve = (path: Path): Reference => book.references.resolve(path, from, here);
  const store = (repeat: OutlineItem, value: Fragment): Fragment =>
    stored(attempt, repeat.place, value, (field) => book.levelOf(repeat).fields.push(field));
  const putFirst = (field: YamlMap): void => void book.levelOf(undefined).fields.unshift(field);
  const reader: Reader = {
    book,
    store,
    test: ({ test, here: at }, repeat) => translate(test, contextOf(attempt, at, repeat ?? within)),
    outside: (tree) => translate(tree, context),
  };
  const context: XPathContext = {
    isSplit,
    differs: (cause, effect = 'behaviour') => changes.set(cause, effect),
    table: (name) => book.lists.table(name),
    labelOf: (path, value) => labelOf(attempt, resolve(path).item, value, context),
    answer(path) {
      const found = unlessDeadEnd(() => resolve(path));
      if (!found) {
        context.differs('a path leads to no question, so it stands for an empty answer');
        return EMPTY;
      }
      mustBeKnown(found, attempt, within);
      const answer = read(found, reader);
      const isChecked =
        column === 'constraint' && found.item === from && found.spans.length === 0 && !found.isOther;
      return isChecked && answer.constant === undefined ? { ...answer, isAnswered: true } : answer;
    },
    position(path) {
      const own = within ? [...repeatsAround(within), within] : repeatsAround(from);
      const { item } = resolve(path);
      const repeat = path.steps.length === 0 && path.start !== 'row' ? own.at(-1) : item;
      if (!repeat || own.length === 0) throw new Faulty('it asks for its place, but is in no repeat');
      if (!own.includes(repeat)) return ONE;
      if (repeat === own.at(-1)) return POSITION;
      return stored(attempt, repeat.place, POSITION, (field) => book.levelOf(repeat).fields.unshift(field));
    },
    inInstance(path, repeats) {
      const { item } = resolve(path);
      if (!item) throw new Faulty('its path leads to the whole form');
      const places = new Map(repeats.map(([repeat, place]) => [resolve(repeat).item, place]));
      const own = repeatsAround(from);
      // Its own instance needs no looking for.
      const isOwn = (repeat: OutlineItem): boolean =>
        own.includes(repeat) &&
        (!places.has(repeat) || (repeat === own.at(-1) && places.get(repeat)!.code === POSITION.code));
      const spans = repeatsAround(item)
        .filter((repeat) => !isOwn(repeat))
        .map((repeat) => ({ repeat, filters: [] }));
      mustBeKnown({ item, spans, filters: [] }, attempt, within);
      if (spans.length > 0) context.differs('an entry of a repeat that is left blank may not keep its place');
      return atPlaces(
        spans.map(({ repeat }) => [repeat, places.get(repeat) ?? ONE]),
        answerOf(item, book),
      );
    },
    columnOf(choice, table, key, wanted) {
      const [item] =
        [...book.fields].find(([, field]) => field.optionsFrom && field.key === choice.code) ?? [];
      const name = (list: string): string => list.replace(/\.csv$/i, '');
      const isChosen =
        item?.type.kind === 'text' &&
        name(item.type.list!) === name(table) &&
        book.lists.of(item)!.valueColumn === key;
      return isChosen && /^\p{L}[\p{L}\p{N}_]*$/u.test(wanted)
        ? atom(`${choice.code}.${wanted}`, 'text')
        : undefined;
    },
    fromLink(name) {
      context.differs('a value from the app around the form is now a hidden field, which the link may fill');
      return { ...atom(madeUp(attempt, name, name, { type: 'hidden' }, putFirst), 'text'), isAnswer: true };
    },
    version: constant(book.version),
    draw() {
      if (within ?? repeatsAround(from).length > 0)
        throw new Untranslatable('nothing can be drawn at random inside a repeat');
      context.differs(
        `\`random()\` is now an \`assign\` field, which deals out ${SHARES.length} values evenly`,
      );
      const id = `${from.place} ${column} ${attempt.draws++}`;
      const key = madeUp(attempt, id, `${from.key}_draw`, { type: 'assign', options: SHARES }, putFirst);
      return { ...atom(key, 'text'), values: new Set(SHARES) };
    },
    isRelevant(path) {
      const found = resolve(path);
      mustBeKnown(found, attempt, within);
      const rows = found.item && found.spans.length === 0 ? [...sectionsAround(found.item), found.item] : [];
      const conditions = rows.map((row) =>
        row.cells.has('relevant') ? book.conditions.get(row)?.condition : TRUE,
      );
      if (conditions.length > 0 && conditions.every((each) => !!each)) return join('and', ...conditions);
      throw new Untranslatable('the condition that it asks about is not known here');
    },
    setAside(part) {
      // A check has no place of its own among the fields.
      if (!STORABLE.includes(part.kind) || (column === 'constraint' && !within)) return part;
      return within
        ? store(within, part)
        : stored(attempt, from.place, part, (field) => book.parts.push(field));
    },
  };
  return context;
}

export function causeOf(column: string, failure: Untranslatable): string {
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
}

export function loseRule({ item, column, subject, book }: Cell, change: Change): void {
  const detail = [`${column} \`${item.cells.get(column)!}\``, change.detail ?? []].flat().join(': ');
  book.ledger.lose(subject, { ...change, detail }, item.place);
}

/** The result of `use` for the cell or, given `part`, for that part of it. A failure is reported, and given back. */
export function tryRule<Result>(cell: Cell, use: Use<Result>, part?: XPath): Result | Untranslatable {
  const { item: from, column, book } = cell;
  const text = from.cells.get(column)!;
  const isWord = column !== 'calculation' && column !== 'repeat_count' && (isYes(text) || isNo(text));
  for (let isSplit = false; ; isSplit = true) {
    const attempt: Attempt = { book, from, column, isSplit, draws: 0, effects: [], changes: new Map() };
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
