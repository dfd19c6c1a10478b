/** The types of the answers of a form's versions, as the reader of expressions needs them. */
import { infer } from '../../definition/expression/infer.ts';
import { outlineOf, type Level, type OutlineField } from '../../definition/expression/outline.ts';
import { typeOfAnswer, type Context, type Type } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import { parseTerm } from '../../syntax/expression/parse.ts';
import { attempt, Mistake } from '../../syntax/expression/term.ts';
import { Report } from '../../syntax/report.ts';

/** A stored definition has no faults, and no text to point into. */
export const NO_REPORT = new Report('', '');

const typings = new WeakMap<Definition, Context>();

/** One version, seen from its end. */
export function typingOf(definition: Definition): Context {
  const known = typings.get(definition);
  if (known) return known;
  const outline = outlineOf(definition.pages, NO_REPORT);
  const typing: Context = { outline, view: outline.end, types: new Map(), isSent: true };
  for (const entry of outline.entries) {
    const { key, value } = entry.field;
    const computed =
      value &&
      attempt(() => infer(parseTerm(value.source), { ...typing, view: entry, warn: () => undefined }));
    const type =
      computed && !(computed instanceof Mistake) ? { ...computed.type, key } : typeOfAnswer(entry, NO_REPORT);
    if (type) typing.types.set(entry, type);
  }
  // Calculations may read a list's columns, but a filter has only the stored answers.
  for (const type of typing.types.values()) delete (type.item ?? type).headings;
  typings.set(definition, typing);
  return typing;
}

/** A type, with the version that says what its members are. */
interface Found {
  type: Type;
  typing: Context;
}

function foundIn(
  level: Level | undefined,
  key: string,
  typing: Context,
): (Found & { entry: OutlineField })[] {
  const entry = level?.entries.get(key);
  const type = entry && typing.types.get(entry);
  return type ? [{ entry, type, typing }] : [];
}

function signature({ type, typing }: Found): unknown {
  const { kind, numeric, box, values, range, item, members } = type;
  const inner = [...(members?.entries.keys() ?? [])].map((key) => [
    key,
    foundIn(members, key, typing).map(signature),
  ]);
  return [kind, numeric, box, !!values, !!range, item && signature({ type: item, typing }), inner];
}

/** Equal for two versions in which an expression reads the key alike. Absent where the version lacks it. */
export function signatureOf(typing: Context, key: string): string | undefined {
  const [found] = foundIn(typing.view.level, key, typing);
  return found && JSON.stringify(signature(found));
}

function union<T>(own: T[] | undefined, all: (T[] | undefined)[]): T[] | undefined {
  return own && [...new Set([own, ...all].flatMap((each) => each ?? []))];
}

/** A choice keeps its options when it becomes a list of them, or the other way round. */
function valuesIn({ values, item }: Type): string[] | undefined {
  return values ?? item?.values;
}

/** The first type, with the options, rows, members and scale points that the others add. */
function widen(found: Found[], types: Context['types']): Type {
  const own = found[0]!.type;
  const all = found.map(({ type }) => type);
  const ends = all.flatMap(({ range }) => range ?? []);
  const items = found.map(({ type, typing }) => ({ type: type.item ?? type, typing }));
  const levels = found.map(({ type, typing }) => ({ level: type.members, typing }));
  return {
    ...own,
    values: union(own.values, all.map(valuesIn)),
    labels: own.labels && new Map(all.toReversed().flatMap(({ labels }) => [...(labels ?? [])])),
    rows: union(
      own.rows,
      all.map(({ rows }) => rows),
    ),
    range: own.range && [Math.min(...ends), Math.max(...ends)],
    item: own.item && widen(items, types),
    members: own.members && merge(levels, types),
  };
}

function merge(
  levels: { level: Level | undefined; typing: Context }[],
  types: Context['types'],
  wanted?: string[],
): Level {
  const entries = new Map<string, OutlineField>();
  for (const { level } of levels) {
    for (const [key, entry] of level?.entries ?? []) {
      if (entries.has(key)) continue;
      const isWanted = !wanted || wanted.includes(key);
      const found = isWanted ? levels.flatMap((each) => foundIn(each.level, key, each.typing)) : [];
      entries.set(key, found[0]?.entry ?? entry);
      if (found[0]) types.set(found[0].entry, widen(found, types));
    }
  }
  return { entries };
}

/** The first version, with all that the others add. Only `keys` get types. */
export function acrossVersions(versions: Context[], keys: string[]): Context {
  const types: Context['types'] = new Map();
  const level = merge(
    versions.map((typing) => ({ level: typing.view.level, typing })),
    types,
    keys,
  );
  const view = { level, index: Infinity };
  const entries = versions.flatMap(({ outline }) => outline.entries);
  return { outline: { entries, pages: new Map(), end: view, incomplete: false }, view, types, isSent: true };
}
