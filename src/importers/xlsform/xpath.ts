/** Parses the XPath that XLSForm authors write. */
import { LIMITS } from '../../engine/limits.ts';
import { Untranslatable } from '../expressions.ts';

export type XPath =
  | { is: 'literal'; value: string; isNumber?: boolean }
  /** `${name}`, `.`, and a bare name, which in a `choice_filter` is a column of the choices. */
  | { is: 'answer'; name: string }
  | { is: 'self' }
  | { is: 'column'; name: string }
  /** An operator or a function. */
  | { is: 'call'; name: string; args: XPath[] };

/** Loosest first. */
const LEVELS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];
const TOKEN =
  /\$\{[^}]*\}|'[^']*'|"[^"]*"|[‘’‚][^‘’']*[‘’']|[“”„][^“”"]*[“”"]|\d+\.?\d*|\.\d+|\.\.|[<>!]=|[\p{L}_][\p{L}\p{N}_:.-]*|\S/gu;

export const REFERENCE = /\$\{([^{}]*)\}/g;

export function namesIn(cell: string): string[] {
  return [...cell.matchAll(REFERENCE)].map(([, name]) => name!.trim());
}

export function parseXPath(source: string): XPath {
  if (source.length > LIMITS.expressionLength) {
    throw new Untranslatable(`it is longer than ${LIMITS.expressionLength} characters`);
  }
  const tokens = source.match(TOKEN) ?? [];
  let at = 0;
  let depth = 0;

  function accept(token: string): boolean {
    if (tokens[at] !== token) return false;
    at++;
    return true;
  }
  function unexpected(token: string | undefined): Untranslatable {
    if (!token) return new Untranslatable('it ends early, or a bracket is not closed');
    const isPath = ['/', '..', '[', '@'].includes(token);
    return new Untranslatable(isPath ? 'this XPath path has no equivalent' : `\`${token}\` is out of place`);
  }
  function closed<Inner>(inner: Inner): Inner {
    if (!accept(')')) throw unexpected(tokens[at]);
    return inner;
  }
  function call(name: string): XPath {
    const args: XPath[] = [];
    if (tokens[at] !== ')') {
      do args.push(binary(0));
      while (accept(','));
    }
    closed(args);
    return name === 'current' && accept('/') ? operand() : { is: 'call', name: name.toLowerCase(), args };
  }
  /** `../name` and `/data/group/name` are the long ways to write `${name}`. */
  function path(): XPath {
    while (tokens[at + 1] === '/') at += 2;
    const name = tokens[at++] ?? '';
    if (!/^[\p{L}_]/u.test(name)) throw unexpected('/');
    return { is: 'answer', name };
  }
  function operand(): XPath {
    const token = tokens[at++] ?? '';
    if (token === '(') return closed(binary(0));
    if (token === '/' || (token === '..' && accept('/'))) return path();
    if (token === '.') return { is: 'self' };
    if (token === '-') {
      if (/^\.?\d/.test(tokens[at] ?? ''))
        return { is: 'literal', value: `-${tokens[at++]!}`, isNumber: true };
      const zero: XPath = { is: 'literal', value: '0', isNumber: true };
      return { is: 'call', name: '-', args: [zero, binary(LEVELS.length)] };
    }
    if (token.startsWith('${')) return { is: 'answer', name: token.slice(2, -1).trim() };
    if (/^\.?\d/.test(token)) return { is: 'literal', value: token, isNumber: true };
    if (/^['"‘’‚“”„]./s.test(token)) return { is: 'literal', value: token.slice(1, -1) };
    if (/^[\p{L}_]/u.test(token)) return accept('(') ? call(token) : { is: 'column', name: token };
    throw unexpected(token);
  }
  function binary(level: number): XPath {
    if (level === LEVELS.length) {
      if (++depth > LIMITS.expressionDepth) throw new Untranslatable('it is nested too deeply');
      const inner = operand();
      depth--;
      return inner;
    }
    let left = binary(level + 1);
    while (LEVELS[level]!.includes(tokens[at]?.toLowerCase() ?? '')) {
      left = { is: 'call', name: tokens[at++]!.toLowerCase(), args: [left, binary(level + 1)] };
    }
    return left;
  }

  const tree = binary(0);
  if (at < tokens.length) throw unexpected(tokens[at]);
  return tree;
}
