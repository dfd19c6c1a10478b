/** Reads and spells the text of expressions. */
import { parseTerm } from '../../../syntax/expression/parse.ts';
import {
  attempt,
  isLiteral,
  type Literal,
  type Mistake,
  type Term,
} from '../../../syntax/expression/term.ts';

const MOST_REMEMBERED = 5000;
const terms = new Map<string, Term | Mistake>();

/** Every card's summary asks at each keystroke, so the answers are kept. */
export function termOf(source: string): Term | Mistake {
  if (terms.size > MOST_REMEMBERED) terms.clear();
  if (!terms.has(source))
    terms.set(
      source,
      attempt(() => parseTerm(source)),
    );
  return terms.get(source)!;
}

/** The key and the parts of `guests[0].age`. */
export function stepsOf(term: Term): Literal[] | undefined {
  return !isLiteral(term) && term.operator === 'get' ? (term.args as Literal[]) : undefined;
}

const QUOTED = String.raw`'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"`;
const WORD = String.raw`[\p{L}\p{M}\p{N}_]+`;
const LITERAL = new RegExp(
  String.raw`${QUOTED}|(?:-\s*)?(?:\d*\.\d+|\d+)(?:e[+-]?\d+)?(?!${WORD})|${WORD}`,
  'suy',
);
export const TOKENS = new RegExp(String.raw`${QUOTED}|\.\s*${WORD}|${WORD}|\S`, 'gsu');

export function endOf({ at }: Literal, source: string): number {
  LITERAL.lastIndex = at;
  return at + (LITERAL.exec(source)?.[0].length ?? 0);
}

export const RESERVED = /^(and|or|not|in|true|false)$/;

export function isWord(text: string): boolean {
  return /^\p{L}[\p{L}\p{M}\p{Nd}_]*$/u.test(text);
}

export function isNumeral(text: string): boolean {
  return /^-?\d{1,15}(\.\d{1,15})?$/.test(text);
}

export function quote(text: string, mark = "'"): string {
  return mark + text.replaceAll('\\', '\\\\').replaceAll(mark, `\\${mark}`).replaceAll('\n', '\\n') + mark;
}

/** What follows a matrix's key to name one of its rows. */
export function rowStep(row: string): string {
  return isWord(row) ? `.${row}` : `[${quote(row)}]`;
}

export interface Clause {
  start: number;
  end: number;
}

/** The parts that an expression's outermost `or`, or else `and`, joins. */
export function clausesOf(source: string): { join: 'and' | 'or'; clauses: Clause[] } {
  let depth = 0;
  const joints = [...source.matchAll(TOKENS)].filter(([token]) => {
    if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    return depth === 0 && (token === 'and' || token === 'or');
  });
  const join = joints.some(([token]) => token === 'or') ? 'or' : 'and';
  const cuts = joints.filter(([token]) => token === join).map(({ index }) => index);
  const clauses = [-join.length, ...cuts].map((cut, place) => {
    const start = cut + join.length;
    const text = source.slice(start, cuts[place]);
    return { start: start + text.length - text.trimStart().length, end: start + text.trimEnd().length };
  });
  return { join, clauses };
}
