/** What the names and paths of a rule stand for, as seen from its row. */
import { Untranslatable } from '../expressions.ts';
import type { YamlMap } from '../imported.ts';
import { answerOf, atPlaces, POSITION, read, type Reader } from './answers.ts';
import type { XPathContext } from './logic/context.ts';
import { DeadEnd, Faulty } from './logic/failures.ts';
import { atom, constant, EMPTY, join, ONE, TRUE, type Fragment } from './logic/fragments.ts';
import { translate } from './logic/translate.ts';
import type { Path } from './logic/xpath.ts';
import { repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import type { Reference } from './references.ts';
import { madeUp, STORABLE, stored, type Attempt } from './attempt.ts';
import { labelOf } from './choice-names.ts';

/** The middle of each hundredth. */
const SHARES = Array.from({ length: 100 }, (_, index) => String((index * 10 + 5) / 1000));

/** `within` is the repeat whose instances evaluate it, where that is not the rule's own level. */
function mustBeKnown(
  { item, spans }: Reference,
  { book, from, isCheck }: Attempt,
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
  const mayBeLater = isCheck && theirs.length === own.length;
  if (!mayBeLater && !book.isBefore(holder, from))
    throw new Untranslatable(
      holder === from ? 'it needs its own answer' : `\`${holder.name}\` does not come before it`,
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

export function contextOf(attempt: Attempt, here = attempt.from, within?: OutlineItem): XPathContext {
  const { book, from, column, isSplit, changes } = attempt;
  const resolve = (path: Path): Reference => book.references.resolve(path, from, here);
  const store = (repeat: OutlineItem, value: Fragment): Fragment =>
    stored(attempt, repeat.place, value, (field) => book.levelOf(repeat).fields.push(field));
  const putFirst = (field: YamlMap): void => void book.levelOf(undefined).fields.unshift(field);
  /** `own` are the repeats around the place where it is asked. */
  const placeIn = (repeat: OutlineItem, own = repeatsAround(from)): Fragment =>
    repeat === own.at(-1)
      ? POSITION
      : stored(attempt, repeat.place, POSITION, (field) => book.levelOf(repeat).fields.unshift(field));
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
    labelOf: (path, value) => labelOf(book, resolve(path).item, value, context),
    answer(path) {
      const found = unlessDeadEnd(() => resolve(path));
      if (!found) {
        context.differs('a path leads to no question, so it stands for an empty answer');
        return EMPTY;
      }
      if (column === 'calculation' && found.item === from && found.spans.length === 0) {
        context.differs('a calculation keeps no earlier value, so its own answer is empty in it');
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
      return own.includes(repeat) ? placeIn(repeat, own) : ONE;
    },
    countSoFar(path) {
      const { item, spans } = unlessDeadEnd(() => resolve(path)) ?? {};
      if (!item || spans!.length > 0 || !repeatsAround(from).includes(item)) return undefined;
      context.differs('the count of a repeat, inside it, takes in only the entries up to this one');
      return context.position(path);
    },
    inInstance(path, repeats) {
      const { item } = resolve(path);
      if (!item) throw new Faulty('its path leads to the whole form');
      const places = new Map(repeats.map(([repeat, place]) => [resolve(repeat).item, place]));
      const own = repeatsAround(from);
      // Its own instance needs no looking for.
      const isOwn = (repeat: OutlineItem): boolean =>
        own.includes(repeat) && (!places.has(repeat) || places.get(repeat)!.code === placeIn(repeat).code);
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
      if (!STORABLE.includes(part.kind) || (attempt.isCheck && !within)) return part;
      return within
        ? store(within, part)
        : stored(attempt, from.place, part, (field) => book.parts.push(field));
    },
  };
  return context;
}
