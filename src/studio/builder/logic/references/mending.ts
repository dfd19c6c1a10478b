/** Takes broken mentions out of a form, with no more of what surrounds them than must go. */
import type { Edit, Path } from '../../../../editing/document/index.ts';
import { BRACES } from '../../../../engine/pipe.ts';
import { isMap, isSamePath, isWithin, valueAt, type Entries } from '../../values.ts';
import { clausesOf } from '../expressions.ts';
import type { Mention, Site } from './mentions.ts';
import { replaced } from './rename.ts';

/** A text's new value or, with none, something to remove. */
export interface Mend {
  path: Path;
  value?: string;
}

export interface Breakage {
  path: Path;
  /** What it is, such as: The condition that shows “Your employer”. */
  words: string;
  /** What `mended` does about it. Absent where only its author can mend it. */
  remedy?: string;
}

/** The lists whose items stand or fall with their condition, and what one item is called. */
export const CONDITIONAL = new Map([
  ['thanks', 'ending'],
  ['screenOut', 'screen-out'],
  ['quotas', 'quota'],
  ['receipt', 'receipt'],
]);

/** Marks what is about to go. No expression can hold it. */
const GAP = '\0';

function withoutClauses({ text }: Site, broken: Mention[]): string {
  const { join, clauses } = clausesOf(text);
  const kept = clauses.flatMap(({ start, end }) => {
    const inside = broken.filter((mention) => mention.start >= start && mention.end <= end);
    const gaps = inside.map((mention) => ({
      start: mention.start - start,
      end: mention.end - start,
      text: GAP,
    }));
    const marked = replaced(text.slice(start, end), gaps);
    // A list of options does without one of them, as long as another is left.
    const clause = inside.every(({ option }) => option)
      ? marked.replace(/\0\s*,\s*(?=[\0'"\d-])/g, '').replace(/,\s*\0(?=\s*\])/g, '')
      : marked;
    return clause.includes(GAP) ? [] : clause;
  });
  return kept.join(` ${join} `);
}

function withoutPipes({ text }: Site, broken: Mention[]): string {
  const pipes = [...text.matchAll(BRACES)]
    .map(({ 0: braces, index }) => ({ start: index, end: index + braces.length, text: GAP }))
    .filter(({ start, end }) => broken.some((mention) => mention.start > start && mention.end < end));
  return (
    replaced(text, pipes)
      .replace(/,? ?\0/g, '')
      .trim() || '…'
  );
}

/** Undefined for a calculated field, which only its author can mend. */
export function mendOf(site: Site, broken: Mention[]): Mend | undefined {
  const { path, kind } = site;
  if (kind === 'calculation') return path[0] === 'seats' ? { path } : undefined;
  if (kind === 'words') return { path, value: withoutPipes(site, broken) };
  // A receipt is nothing without its address.
  if (kind !== 'condition') return { path: path[0] === 'receipt' ? path.slice(0, -1) : path };
  const value = withoutClauses(site, broken);
  if (value) return { path, value };
  // A check is nothing without its rule, and an ending with no condition would hide those after it.
  return { path: path.at(-1) === 'assert' || CONDITIONAL.has(String(path[0])) ? path.slice(0, -1) : path };
}

function inTextOrder(one: Path, other: Path): number {
  const fork = one.findIndex((step, depth) => step !== other[depth]);
  const [a, b] = [one[fork], other[fork]];
  return typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b));
}

/** These say nothing once they are empty, so they go with their last entry. */
const OPTIONAL = [
  'checks',
  'thanks',
  'screenOut',
  'quotas',
  'receipt',
  'tests',
  'default',
  'shown',
  'hidden',
  'stored',
];

/** The paths, and the optional lists that they would leave empty, but none that lies in another. */
export function widened(form: Entries, paths: Path[]): Path[] {
  const distinct = [...new Map(paths.map((path) => [JSON.stringify(path), path])).values()];
  const parents = Map.groupBy(distinct, (path) => JSON.stringify(path.slice(0, -1)));
  const emptied = [...parents.values()].flatMap((gone) => {
    const parent = gone[0]!.slice(0, -1);
    const value = valueAt(form, parent);
    const size = isMap(value) || Array.isArray(value) ? Object.keys(value).length : 0;
    return size === gone.length && OPTIONAL.includes(String(parent.at(-1))) ? [parent] : [];
  });
  const all = [...distinct, ...emptied.filter((path) => !distinct.some((other) => isSamePath(path, other)))];
  return all.filter((path) => !all.some((other) => other !== path && isWithin(path, other)));
}

/** Later items go first, so that every path still holds when its turn comes. */
export function editsOf(form: Entries, mends: Mend[]): Edit[] {
  const gone = widened(
    form,
    mends.filter(({ value }) => value === undefined).map(({ path }) => path),
  );
  const changed = mends.filter(
    ({ path, value }) => value !== undefined && !gone.some((other) => isWithin(path, other)),
  );
  return [
    ...changed.map(({ path, value }): Edit => ({ op: 'set', path, value })),
    ...gone
      .sort(inTextOrder)
      .toReversed()
      .map((path): Edit => ({ op: 'remove', path })),
  ];
}
