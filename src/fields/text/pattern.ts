/**
 * Runs a JavaScript pattern on RE2, whose time is linear in the text, so that no answer can stall the server.
 * The two dialects differ in `\s`, `.`, `\p{…}` and their escapes, so the pattern is written out again
 * with every character as a code point.
 */
import { RegExpParser, RegExpSyntaxError, type AST } from '@eslint-community/regexpp';
import { RE2JS, RE2JSSyntaxException } from 're2js';
import { LAST_CODE_POINT, rangesOf, type Range } from './pattern-ranges.ts';

/** The time for each character of an answer grows with the size of the compiled program. */
const MAX_INSTRUCTIONS = 5000;

export class PatternError extends Error {
  readonly fix: string;

  constructor(message: string, fix: string) {
    super(message);
    this.fix = fix;
  }
}

/** Like `new RegExp(source, 'u')`, and unanchored too. Throws a `PatternError` for what cannot run. */
export function compilePattern(source: string): { test(text: string): boolean } {
  const compiled = compile(alternatives(parsePattern(source)));
  return { test: (text) => compiled.test(text) };
}

export function parsePattern(source: string): AST.Pattern {
  try {
    return new RegExpParser().parsePattern(source, 0, source.length, { unicode: true });
  } catch (error) {
    if (!(error instanceof RegExpSyntaxError)) throw error;
    const cause = error.message.slice(error.message.lastIndexOf(': ') + 2).toLowerCase();
    throw new PatternError(
      `the pattern is not a regular expression (${cause})`,
      cause.includes('escape')
        ? 'remove the backslash before an ordinary character, such as `-` or a space'
        : 'close each bracket, and put a backslash before one that stands for itself',
    );
  }
}

function compile(translated: string): RE2JS {
  try {
    const compiled = RE2JS.compile(translated);
    if (compiled.programSize() <= MAX_INSTRUCTIONS) return compiled;
  } catch (error) {
    // The translation is well formed, so RE2 can object only to its size.
    if (!(error instanceof RE2JSSyntaxException)) throw error;
  }
  throw new PatternError(
    'the pattern repeats too much to be checked quickly',
    'use `+` or `*` in place of large counts, and `maxLength` for the length',
  );
}

function alternatives(node: { alternatives: AST.Alternative[] }): string {
  return node.alternatives.map(({ elements }) => elements.map(translate).join('')).join('|');
}

function translate(node: AST.Element): string {
  switch (node.type) {
    case 'Character':
      return codePoint(node.value);
    case 'CharacterSet':
    case 'CharacterClass':
    case 'ExpressionCharacterClass':
      return characterClass(rangesOf(node));
    case 'Quantifier':
      return `(?:${translate(node.element)}){${node.min},${node.max === Infinity ? '' : node.max}}`;
    case 'Group':
      if (node.modifiers)
        throw new PatternError('a pattern cannot set flags', 'list both cases, as in `[a-zA-Z]`');
      return `(?:${alternatives(node)})`;
    case 'CapturingGroup':
      return `(?:${alternatives(node)})`;
    case 'Backreference':
      throw new PatternError(
        `a backreference (\`${node.raw}\`) could make checking an answer very slow`,
        'write out the alternatives with `|`',
      );
    case 'Assertion':
      if (node.kind !== 'lookahead' && node.kind !== 'lookbehind') return node.raw;
      throw new PatternError(
        `a ${node.kind} could make checking an answer very slow`,
        'say what the answer holds from start to end, and use `minLength` and `maxLength` for its length',
      );
  }
}

function codePoint(value: number): string {
  return `\\x{${value.toString(16)}}`;
}

function characterClass(ranges: Range[]): string {
  if (ranges.length === 0) return `[^${codePoint(0)}-${codePoint(LAST_CODE_POINT)}]`;
  return `[${ranges.map(([first, last]) => `${codePoint(first)}-${codePoint(last)}`).join('')}]`;
}
