/** Writes the source of a `where`. */
import { isMoment, isNumeral, isSingle, type Type } from '../../definition/expression/types.ts';
import type { Definition } from '../../engine/form.ts';
import { isLiteral } from '../../syntax/expression/term.ts';
import { writeBand } from './comparisons.ts';
import { partsOf, quote, termOf } from './source.ts';
import { subjectsOf } from './subjects.ts';

/** What cannot be a value of the type goes in quotes, for the check to refuse. */
export function literal({ kind }: Type, value: string): string {
  if (kind === 'number' && (isNumeral(value) || /^-?[\d.]+e[+-]\d+$/.test(value)))
    return String(Number(value));
  return kind === 'boolean' && /^(true|false)$/.test(value) ? value : quote(value);
}

/** "This question has this value". `key` may be `matrix.row` or `repeat.key`. Absent where that cannot be said. */
export function whereValue(definition: Definition, key: string, value: string): string | undefined {
  const subject = subjectsOf(definition).get(key);
  if (!subject || !isSingle(subject.type)) return undefined;
  const { source, type, many } = subject;
  if (type.box && value === 'false') return many ? undefined : `not ${source}`;
  return many ? `${literal(type, value)} in ${source}` : `${source} == ${literal(type, value)}`;
}

/** From `from` up to just before `below`; one of them may be left open. Absent for a member of a repeat, whose list cannot be compared. */
export function whereRange(
  definition: Definition,
  key: string,
  from: number | string | undefined,
  below: number | string | undefined,
): string | undefined {
  const subject = subjectsOf(definition).get(key);
  if (!subject || subject.many || (from ?? below) === undefined) return undefined;
  const { source, type } = subject;
  if (type.kind !== 'number' && !type.numeric && !isMoment(type)) return undefined;
  const band = subject.bands?.find((each) => each.from === Number(from) && each.to + 1 === Number(below));
  if (band) return writeBand(subject, band);
  const bound = (value: number | string): string => {
    const text = String(value);
    if (!isMoment(type)) return literal({ kind: 'number' }, text);
    return quote(type.kind === 'datetime' && !text.includes('T') ? `${text}T00:00` : text);
  };
  // A bound that no answer reaches would be refused.
  const [least = -Infinity, most = Infinity] = type.range ?? [];
  const parts = [
    from === undefined || Number(from) < least ? [] : `${source} >= ${bound(from)}`,
    below === undefined || Number(below) > most || below === '24:00' ? [] : `${source} < ${bound(below)}`,
  ].flat();
  return parts.join(' and ') || `answered(${source})`;
}

export function joinWhere(joiner: 'and' | 'or', sources: string[]): string | undefined {
  const parts = [...new Set(sources.flatMap((source) => partsOf(source, joiner)))];
  const bracketed = parts.map((part) => {
    const term = termOf(part);
    const isWhole = term && (isLiteral(term) || !['and', 'or'].includes(term.operator));
    return isWhole || parts.length === 1 ? part : `(${part})`;
  });
  return bracketed.join(` ${joiner} `) || undefined;
}

/** All of them, each said once. */
export function andWhere(...sources: (string | undefined)[]): string | undefined {
  return joinWhere(
    'and',
    sources.flatMap((source) => source?.trim() || []),
  );
}
