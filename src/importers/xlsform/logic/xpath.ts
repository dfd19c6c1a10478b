/** Parses the XPath that XLSForm authors write. */
import { Untranslatable } from '../../expressions.ts';
import { Faulty } from './failures.ts';

/** `..`, `.` or a name, and the tests in square brackets after it. */
export interface Step {
  name: string;
  filters: XPath[];
}

export interface Path {
  is: 'path';
  /** `here` is `.`, which a filter moves. `current` stays at the row. `row` is `${name}`, and `table` is `instance('name')`. */
  start: 'here' | 'current' | 'root' | 'row' | 'table';
  name: string;
  steps: Step[];
}

export type XPath =
  | { is: 'literal'; value: string; isNumber?: boolean }
  | Path
  /** An operator or a function. */
  | { is: 'call'; name: string; args: XPath[] };

/** The most that a spreadsheet's cell holds. */
const LONGEST_XPATH = 32_767;
/** Each link of a chain such as `a + b + c` is a level too. */
const DEEPEST_XPATH = 400;

/** Loosest first. */
const LEVELS = [['or'], ['and'], ['=', '!='], ['<', '<=', '>', '>='], ['+', '-'], ['*', 'div', 'mod']];
/** After a value, ODK Collect reads `and.` and `div2` as an operator and what follows it. */
const TOKEN =
  /\$\{[^${}]*\}|'[^']*'|"[^"]*"|[‘’‚][^‘’‚']*[‘’']|[“”„][^“”„"]*[“”"]|\d+\.?\d*|\.\d+|\.\.|\/\/|[<>!]=|(?=(?:and|or|div|mod)[.\d])(?<=[\d)\]}'".]\s*)(?:and|or|div|mod)|[\p{L}_][\p{L}\p{M}\p{N}_:.-]*|\S/gu;
const NAME = /^[\p{L}_]/u;

export const REFERENCE = /\$\{([^{}]*)\}/g;
export const HERE: Path = { is: 'path', start: 'here', name: '', steps: [] };

/** ODK straightens the quotes that a spreadsheet has curled, so `don’t` is stored and compared as `don't`. */
export function withStraightQuotes(text: string): string {
  return text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

export function namesIn(cell: string): string[] {
  return [...cell.matchAll(REFERENCE)].map(([, name]) => name!.trim());
}

export function rowNamed(name: string): Path {
  return { ...HERE, start: 'row', name };
}

export function callOf(name: string, ...args: XPath[]): XPath {
  return { is: 'call', name, args };
}

/** The arguments of a call to `name`, or none. */
export function argsOf(tree: XPath | undefined, name: string): XPath[] {
  return tree?.is === 'call' && tree.name === name ? tree.args : [];
}

export function conjuncts(tree: XPath): XPath[] {
  return tree.is === 'call' && tree.name === 'and' ? tree.args.flatMap(conjuncts) : [tree];
}

/** A name that stands alone. In a filter of a list, it is a column. */
export function bareName(tree: XPath): string | undefined {
  const [step, second] = tree.is === 'path' && tree.start === 'here' ? tree.steps : [];
  return step && !second && step.filters.length === 0 && NAME.test(step.name) ? step.name : undefined;
}

/** With those inside filters. */
export function pathsIn(tree: XPath): Path[] {
  if (tree.is === 'literal') return [];
  if (tree.is === 'call') return tree.args.flatMap(pathsIn);
  return [tree, ...tree.steps.flatMap(({ filters }) => filters.flatMap(pathsIn))];
}

function unexpected(token: string | undefined): Untranslatable {
  if (!token) return new Faulty('it ends early, or a bracket is not closed');
  if (['//', '@', '|', '*', '[', '/'].includes(token))
    return new Untranslatable(`a path with \`${token}\` has no equivalent`);
  return new Faulty(`\`${token}\` is out of place`);
}

export function parseXPath(source: string): XPath {
  if (source.length > LONGEST_XPATH)
    throw new Untranslatable(`it is longer than ${LONGEST_XPATH} characters`);
  const tokens = source.match(TOKEN) ?? [];
  let at = 0;
  let depth = 0;

  function accept(token: string): boolean {
    if (tokens[at] !== token) return false;
    at++;
    return true;
  }
  function closed<Inner>(inner: Inner, bracket = ')'): Inner {
    if (!accept(bracket)) throw unexpected(tokens[at]);
    return inner;
  }
  function deeper(): void {
    if (++depth > DEEPEST_XPATH) throw new Untranslatable('it is nested too deeply');
  }
  function filters(): XPath[] {
    const found: XPath[] = [];
    while (accept('[')) found.push(closed(binary(0), ']'));
    return found;
  }
  function step(name = tokens[at++] ?? ''): Step {
    if (!/^\.\.?$/.test(name) && !NAME.test(name)) throw unexpected(name);
    if (name.includes('::') || tokens[at] === '(')
      throw new Untranslatable(`a path with \`${name}\` has no equivalent`);
    return { name, filters: filters() };
  }
  function path(start: Path['start'], name: string, first = step('.')): Path {
    const steps = [first];
    while (accept('/')) steps.push(step());
    const moves = steps.filter((each) => each.name !== '.' || each.filters.length > 0);
    return { is: 'path', start, name, steps: moves };
  }
  function call(name: string): XPath {
    const args: XPath[] = [];
    if (tokens[at] !== ')') {
      do args.push(binary(0));
      while (accept(','));
    }
    const [first] = closed(args);
    if (name === 'current') return path('current', '');
    if (name === 'instance' && first?.is === 'literal') return path('table', first.value);
    return callOf(name.toLowerCase(), ...args);
  }
  function operand(): XPath {
    const token = tokens[at++] ?? '';
    if (token === '(') return closed(binary(0));
    if (token === '/') return path('root', '', step());
    if (token === '-') {
      if (/^\.?\d/.test(tokens[at] ?? ''))
        return { is: 'literal', value: `-${tokens[at++]!}`, isNumber: true };
      return callOf('-', { is: 'literal', value: '0', isNumber: true }, binary(LEVELS.length));
    }
    if (token.startsWith('${')) return path('row', token.slice(2, -1).trim());
    if (/^\.?\d/.test(token)) return { is: 'literal', value: token, isNumber: true };
    if (/^['"‘’‚“”„]./s.test(token)) return { is: 'literal', value: withStraightQuotes(token.slice(1, -1)) };
    if (/^(and|or)$/.test(token) && tokens[at] === '(') throw unexpected(token);
    return NAME.test(token) && accept('(') ? call(token) : path('here', '', step(token));
  }
  function binary(level: number): XPath {
    const outer = depth;
    if (level === LEVELS.length) deeper();
    let left = level === LEVELS.length ? operand() : binary(level + 1);
    while (LEVELS[level]?.includes(tokens[at]?.toLowerCase() ?? '')) {
      deeper();
      left = callOf(tokens[at++]!.toLowerCase(), left, binary(level + 1));
    }
    depth = outer;
    return left;
  }

  const tree = binary(0);
  if (at < tokens.length) throw unexpected(tokens[at]);
  return tree;
}
