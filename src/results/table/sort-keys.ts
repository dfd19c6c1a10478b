/** What a row is sorted by. A key is short, since a cursor carries one. */
import type { Field } from '../../engine/form.ts';
import { isRecord, listOf } from '../../engine/input.ts';
import { shapeOf } from '../../fields/types.ts';
import { labelAmong } from '../../fields/list/rows.ts';

/** Compared part by part. An empty one has no answer. */
export type SortKey = (number | string)[];

const MOST_PARTS = 20;
const MOST_CHARACTERS = 200;

function bounded(parts: SortKey): SortKey {
  let room = MOST_CHARACTERS;
  return parts.slice(0, MOST_PARTS).map((part) => {
    if (typeof part === 'number') return part;
    const kept = part.slice(0, room);
    room -= kept.length;
    return kept;
  });
}

/** `fields` is one question in each version, the latest first. An option that it has dropped comes after its own. */
export function answerKeys(fields: Field[]): (answer: unknown) => SortKey {
  const [latest] = fields as [Field];
  const shape = shapeOf(latest);
  const choicesOf = ({ options, columns }: Field): string[] =>
    (options ?? columns ?? []).map(({ value }) => value);
  const choices =
    choicesOf(latest).length > 0 && !latest.optionsFrom ? new Set(fields.flatMap(choicesOf)) : [];
  const places = new Map([...choices].map((value, place) => [value, place]));
  const spellsNumbers = shape?.numeric ?? shape?.kind === 'number';

  function partsOf(item: unknown): SortKey {
    if (typeof item === 'number' || typeof item === 'boolean') return [Number(item)];
    // A file's order means little to a reader, who sees labels.
    if (typeof item === 'string' && latest.optionsFrom) return [labelAmong(fields, item)];
    if (typeof item === 'string')
      return [places.get(item) ?? (spellsNumbers && /^-?\d{1,15}(\.\d+)?$/.test(item) ? Number(item) : item)];
    // A file goes by its name, and a location from south to north.
    if (isRecord(item)) return partsOf(shape?.kind === 'record' ? Object.values(item) : item.name);
    const parts = listOf(item).flatMap(partsOf);
    return shape?.list === 'ticked' && !latest.optionsFrom
      ? parts.sort((a, b) => Number(a) - Number(b))
      : parts;
  }

  if (latest.fields) return (answer) => (Array.isArray(answer) && answer.length > 0 ? [answer.length] : []);
  return (answer) => bounded(partsOf(answer));
}

/** Ascending. Numbers come before text, and text is in the language's order, with "item 9" before "item 10". */
export function keyComparer(locale: string): (a: SortKey, b: SortKey) => number {
  const collator = new Intl.Collator(locale, { numeric: true });
  return (a, b) => {
    for (let at = 0; at < a.length && at < b.length; at++) {
      const [x, y] = [a[at]!, b[at]!];
      if (x === y) continue;
      if (typeof x === 'number') return typeof y === 'number' ? x - y : -1;
      const order = typeof y === 'number' ? 1 : collator.compare(x, y);
      if (order !== 0) return order;
    }
    return a.length - b.length;
  };
}
