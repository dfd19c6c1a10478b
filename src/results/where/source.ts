/** The text of a `where`. */
import { tidy } from '../../engine/tidy.ts';
import { parseTerm } from '../../syntax/expression/parse.ts';
import { attempt, isLiteral, Mistake, type Literal, type Term } from '../../syntax/expression/term.ts';

export const STRAIGHT_TEXT = /'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"/;

/** A text in quotes, where an apostrophe inside a word closes nothing; or an odd space or digit outside them. */
const ANY_TEXT = new RegExp(
  `${STRAIGHT_TEXT.source}|[‘’‚](.*?)[‘’'](?![\\p{L}\\p{N}])|[“”„«](.*?)[“”»"]|([\\p{Zs}０-９]|(?<![\\p{L}\\p{M}\\p{N}_])\\p{Nd}+)`,
  'gsu',
);

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function quote(text: string): string {
  return `'${text.replace(/[\\'\n\r\t]/g, (mark) => ESCAPES[mark] ?? `\\${mark}`)}'`;
}

/** A phone's keyboard curls quotes as they are typed, and text that is pasted brings spaces that do not break. */
export function straighten(source: string): string {
  return source.replace(ANY_TEXT, (whole, single?: string, double?: string, odd?: string) => {
    if (odd) return tidy(odd) || ' ';
    const text = single ?? double;
    return text === undefined ? whole : quote(text);
  });
}

/** Absent where it has a fault of syntax. */
export function termOf(source: string): Term | undefined {
  const term = attempt(() => parseTerm(straighten(source)));
  return term instanceof Mistake ? undefined : term;
}

/** Each place where a key is named. */
export function namesIn(term: Term): Literal[] {
  if (isLiteral(term)) return [];
  return term.operator === 'get' ? [term.args[0] as Literal] : term.args.flatMap(namesIn);
}

export function calls(term: Term, operator: string): boolean {
  return !isLiteral(term) && (term.operator === operator || term.args.some((each) => calls(each, operator)));
}

const WORDS_AND_BRACKETS = new RegExp(`${STRAIGHT_TEXT.source}|\\.?[\\p{L}\\p{M}\\p{N}_]+|[()[\\]]`, 'gsu');

/** Without brackets round the whole. */
export function unwrapped(source: string): string {
  const inner = /^\((.*)\)$/s.exec(source.trim())?.[1];
  return inner !== undefined && termOf(inner) ? unwrapped(inner) : source.trim();
}

/** The sources of what `joiner` joins at the top, or else the whole. A term knows where it starts, but not where it ends. */
export function partsOf(typed: string, joiner: 'and' | 'or'): string[] {
  const term = termOf(typed);
  if (!term) return [typed];
  const source = unwrapped(straighten(typed));
  if (isLiteral(term) || term.operator !== joiner) return [source];
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of source.matchAll(WORDS_AND_BRACKETS)) {
    if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    else if (token === joiner && depth === 0) {
      parts.push(source.slice(start, index));
      start = index + token.length;
    }
  }
  return parts.length === 0
    ? [source]
    : [...parts, source.slice(start)].flatMap((part) => partsOf(part, joiner));
}
