/** Finds the field that a key names, or says why there is none. */
import { keysOf } from '../../engine/expression.ts';
import { rulesOfField } from '../../engine/form.ts';
import { code, guess } from '../../syntax/phrases.ts';
import { definitionOf } from '../field.ts';
import { findEntry, hasAnswer, levelsOf, type OutlineField, type Level, type Viewpoint } from './outline.ts';
import { Mistake } from '../../syntax/expression/term.ts';
import type { Context } from './types.ts';
import { mustComeFirst } from './shuffles.ts';

/** Fields visited in search of a cycle. A longer one is still an error, as a later key. */
const MAX_CYCLE_SEARCH = 200;

const NOTHING = /^(null|undefined|none|nil|empty)$/i;

function anyEntry(key: string, view: Viewpoint): OutlineField | undefined {
  return findEntry(key, view) ?? levelsOf(view).flatMap((level) => level.entries.get(key) ?? [])[0];
}

function dependenciesOf(entry: OutlineField): OutlineField[] {
  const own = rulesOfField(entry.field).map((rule) => ({ rule, view: entry }));
  return [...entry.conditions, ...own].flatMap(({ rule, view }) =>
    keysOf(rule).flatMap((key) => anyEntry(key, view) ?? []),
  );
}

/** The keys on the shortest way from one field to another, through the rules of each. */
function wayBetween(from: OutlineField, to: Viewpoint): string[] | undefined {
  const ways = new Map<Viewpoint, string[]>([[from, [from.field.key]]]);
  for (const [entry, way] of ways) {
    if (entry === to) return way;
    if (ways.size > MAX_CYCLE_SEARCH) break;
    for (const next of dependenciesOf(entry as OutlineField)) {
      if (!ways.has(next)) ways.set(next, [...way, next.field.key]);
    }
  }
  return undefined;
}

function tooEarly(entry: OutlineField, view: Viewpoint, at: number): Mistake {
  const key = code(entry.field.key);
  if (entry === view) {
    const fix = 'name an earlier field; to test an answer, use `checks`';
    return new Mistake(at, `${key} refers to itself`, fix);
  }
  if (levelsOf(view).some((level) => level.repeat === entry)) {
    const fix = 'name a field of the same instance by its bare key';
    return new Mistake(at, `${key} is the repeat around this, so it is not complete yet`, fix);
  }
  if (entry.conditions.some((condition) => condition.view === view)) {
    const fix = 'move that field above it, or give the `when` to the fields after that one';
    return new Mistake(at, `${key} is inside what this condition hides`, fix);
  }
  const way = wayBetween(entry, view);
  if (!way)
    return new Mistake(at, `${key} is asked later`, `move ${key} above this, or name an earlier field`);
  const cycle = [way.at(-1)!, ...way].map(code).join(' → ');
  return new Mistake(at, `these fields depend on each other: ${cycle}`, 'let each name only earlier fields');
}

function pathTo({ field, level }: OutlineField, visible: Level[]): string {
  return level.repeat && !visible.includes(level)
    ? `${pathTo(level.repeat, visible)}.${field.key}`
    : field.key;
}

/** The only key that has these words with some more or fewer, as `hours_labour` for `hours_of_labour`. */
function withSameWords(typed: string, keys: string[]): string | undefined {
  const wordsOf = (key: string): Set<string> => new Set(key.toLowerCase().split('_'));
  const words = wordsOf(typed);
  const alike = keys.filter((key) => {
    const own = wordsOf(key);
    return words.isSubsetOf(own) || (own.size > 1 && own.isSubsetOf(words));
  });
  return alike.length === 1 ? alike[0] : undefined;
}

/** `advice` is the fix for a key that is not known, where the place suggests one. */
function notFound(key: string, at: number, { view, outline }: Context, advice?: string): Mistake {
  const levels = levelsOf(view);
  const member = outline.entries.find((entry) => entry.field.key === key);
  if (member) {
    const path = pathTo(member, levels);
    const fix = `write ${code(path)} for the list of its answers, as in ${code(`count(${path})`)}`;
    return new Mistake(at, `${code(key)} is inside the repeat ${code(member.level.repeat!.field.key)}`, fix);
  }
  const message = `unknown key ${code(key)}`;
  if (outline.incomplete) return new Mistake(at, message);
  if (NOTHING.test(key)) return new Mistake(at, message, 'to test for no answer, write `not answered(key)`');
  if (key === 'today' || key === 'outcome') return new Mistake(at, message, `write ${code(`${key}()`)}`);
  const keys = levels.flatMap((level) => [...level.entries.keys()]);
  const known = keys.filter((other) => !other.startsWith('_'));
  const likely = guess(key, [...known, 'true', 'false']) ?? withSameWords(key, known);
  const fix = likely ? `did you mean ${code(likely)}?` : (advice ?? 'use the `key` of an earlier field');
  return new Mistake(at, message, fix);
}

export function mustHaveAnswer(entry: OutlineField, at: number): OutlineField {
  if (hasAnswer(entry.field)) return entry;
  const { key, type } = entry.field;
  const fix = definitionOf(entry.field)?.members
    ? 'name one of its fields, by that key alone'
    : 'name a question';
  throw new Mistake(at, `${code(key)} is a ${type}, which has no answer`, fix);
}

/** Throws a `Mistake`. */
export function resolve(key: string, at: number, context: Context, advice?: string): OutlineField {
  const entry = findEntry(key, context.view);
  if (entry) return mustComeFirst(mustHaveAnswer(entry, at), context.view, at);
  const later = anyEntry(key, context.view);
  throw later ? tooEarly(later, context.view, at) : notFound(key, at, context, advice);
}
