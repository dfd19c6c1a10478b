/** Habits from other languages and from word processors, found before parsing so that each gets its own fix. */
import { LIMITS } from '../../engine/limits.ts';
import { code, count } from '../phrases.ts';
import { Mistake } from './term.ts';

const TOKEN =
  /'(?:\\.|[^\\'])*'|"(?:\\.|[^\\"])*"|\$?\{+[^{}]*\}+|\d{4}-\d\d?-\d\d?(?:T[\d:]+)?|\d\d?:[\d:]+|(?:\d*\.)?\d+e[+-]\d+|(?:\d*\.(?=\d))?[\p{L}\p{M}\p{N}_]+|[=!<>]+|&+|\|+|\S/gsu;

const MEANT = new Map([
  ['=', '=='],
  ['===', '=='],
  ['!==', '!='],
  ['<>', '!='],
  ['≠', '!='],
  ['=>', '>='],
  ['≥', '>='],
  ['=<', '<='],
  ['≤', '<='],
  ['&&', 'and'],
  ['&', 'and'],
  ['||', 'or'],
  ['|', 'or'],
  ['!', 'not'],
  ['×', '*'],
  ['÷', '/'],
  ['−', '-'],
  ['–', '-'],
]);

const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };

export function tooDeep(at: number): Mistake {
  const message = `this expression nests deeper than ${LIMITS.expressionDepth} levels`;
  return new Mistake(at, message, 'add up with `sum(a, b, c)`, or move a part to a `calculated` field');
}

function mistakeIn(token: string): [message: string, fix: string] | undefined {
  const shown = code(token);
  const meant = MEANT.get(token);
  if (meant) return [`${shown} is not an operator`, `write ${code(meant)}`];
  if (/^['"]$/.test(token)) return ['this quote is not closed', `add the closing ${shown}`];
  if (/^[‘’‚“”„«»`´]$/.test(token)) return ['this is not a straight quote', "write text like `'staff'`"];
  if (/^\$?{./s.test(token)) {
    return ['a key needs no braces in an expression', `write ${code(token.replace(/[${}]/g, '').trim())}`];
  }
  if (/^(['"]|[_\p{L}]|[-+*/.,()[\]<>]$|[=!<>]=$)/u.test(token)) return undefined;
  if (/^(\d*\.)?\d+(e[+-]?\d+)?$/i.test(token)) return undefined;
  if (/^\p{N}/u.test(token)) return [`${shown} is not a number`, `put it in quotes: ${code(`'${token}'`)}`];
  if (token === '%') return ['`%` is not an operator', 'write `mod(a, b)` for a remainder, or `0.2` for 20%'];
  if (token === '^') return ['`^` is not an operator', 'write `pow(a, b)`'];
  if (token === '?') return ['`?` is not an operator', 'write `if(condition, then, otherwise)`'];
  const name = /\p{C}/u.test(token) ? 'an invisible character' : shown;
  const fix = 'remove it or, if it is part of a text, put that in quotes';
  return [`${name} has no meaning in an expression`, fix];
}

export function checkCommonMistakes(source: string): void {
  if (source.length > LIMITS.expressionLength) {
    const fix = `keep to the limit of ${count(LIMITS.expressionLength)}, or move a part to a \`calculated\` field`;
    throw new Mistake(0, `this expression has ${count(source.length)} characters`, fix);
  }
  if (/^\s*=(?![=<>])/.test(source))
    throw new Mistake(source.indexOf('='), 'an expression needs no `=` at its start', 'remove it');
  const open: number[] = [];
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    const mistake = mistakeIn(token);
    if (mistake) throw new Mistake(index, ...mistake);
    if (token === '(' || token === '[') {
      open.push(index);
      if (open.length > LIMITS.expressionDepth) throw tooDeep(index);
    } else if (token === ')' || token === ']') {
      const opener = open.pop();
      const wanted = opener === undefined ? undefined : CLOSERS[source.charAt(opener)];
      if (token === wanted) continue;
      const fix = wanted ? `write ${code(wanted)}` : 'remove it, or add the opening bracket';
      throw new Mistake(index, `this ${code(token)} closes nothing`, fix);
    }
  }
  const last = open.pop();
  if (last === undefined) return;
  const opener = source[last]!;
  throw new Mistake(last, `this ${code(opener)} is not closed`, `add the closing ${code(CLOSERS[opener]!)}`);
}
