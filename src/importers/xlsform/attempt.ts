/** The fields that the translation of a rule adds to a definition. */
import { Untranslatable } from '../expressions.ts';
import type { Change, YamlMap } from '../imported.ts';
import { atom, traitsOf, type Fragment } from './logic/fragments.ts';
import { fitting } from './logic/translate.ts';
import type { OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';

export const STORABLE = ['text', 'number', 'boolean', 'date', 'time', 'datetime'];

/** One try at one rule. What it adds to the definition and to the report waits until it has succeeded. */
export interface Attempt {
  book: WorkbookIndex;
  from: OutlineItem;
  column: string;
  /** It becomes a check, which may name later fields of its level. */
  isCheck: boolean;
  isSplit: boolean;
  /** How often it has called `random()`. */
  draws: number;
  effects: (() => void)[];
  changes: Map<string, Change['effect']>;
}

/** A field that the source does not have. `put` gives it its place. */
export function madeUp(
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

export function stored(
  attempt: Attempt,
  place: string,
  value: Fragment,
  put: (field: YamlMap) => void,
): Fragment {
  if (!STORABLE.includes(value.kind))
    throw new Untranslatable(`\`${value.code}\` cannot be kept in a calculated field`);
  const keys = { type: 'calculated', value: fitting(value).code, display: 'hidden' };
  const key = madeUp(attempt, `${place} ${value.code}`, `${attempt.from.key}_part`, keys, put);
  attempt.changes.set('a part of a rule became a hidden calculation of its own', 'content');
  const condition = value.condition && stored(attempt, place, value.condition, put);
  return { ...atom(key, value.kind), ...traitsOf(value), condition };
}
