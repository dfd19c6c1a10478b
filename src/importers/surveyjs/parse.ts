/** SurveyJS's expression language, with its own order of operators. */
import { LIMITS } from '../../engine/limits.ts';
import type { Constant } from './scope.ts';

export type Term = { constant: Constant } | { name: string } | { operator: string; terms: Term[] };

/** An expression that cannot be read, or has no equivalent. */
export class Untranslatable extends Error {}

const TOKEN =
  /\{[^{}]*\}|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\d+\.\d+|[\p{L}\p{N}_]+|[<>=!*]=|=[<>]|<>|&&|\|\||\S/gu;

const SPELLINGS = new Map(
  Object.entries({
    or: ['||'],
    and: ['&&'],
    '==': ['=', 'equal'],
    '!=': ['<>', 'notequal'],
    '<': ['less'],
    '>': ['greater'],
    '<=': ['lessorequal', '=<'],
    '>=': ['greaterorequal', '=>'],
    '^': ['power'],
    '!': ['negate'],
    contains: ['contain', '*='],
    notcontains: ['notcontain'],
  }).flatMap(([operator, others]) => others.map((other) => [other, operator] as const)),
);

const MAX_DEPTH = LIMITS.expressionDepth * 4;

/** Loosest first. */
const LEVELS = [
  ['or'],
  ['and'],
  ['==', '!=', '<', '>', '<=', '>='],
  ['+', '-'],
  ['*', '/', '%'],
  ['^'],
  ['contains', 'notcontains', 'anyof', 'allof', 'noneof'],
];

/** Even in quotes, what spells a number or a truth value is one. */
export function constantOf(text: string): Constant {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  return /^-?(0|[1-9]\d*)(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function parseExpression(text: string): Term {
  if (text.length > LIMITS.expressionLength * 2) throw new Untranslatable('it is too long');
  const tokens = text.match(TOKEN) ?? [];
  let [at, depth] = [0, 0];
  const heights = new Map<Term, number>();

  /** A run such as `a - b - c` is read in a loop, but each step is a level of the result. */
  function operation(operator: string, terms: Term[]): Term {
    const height = 1 + terms.reduce((most, term) => Math.max(most, heights.get(term) ?? 0), 0);
    if (height > MAX_DEPTH) throw new Untranslatable('it nests too deeply');
    const term = { operator, terms };
    heights.set(term, height);
    return term;
  }

  function nested(read: () => Term): Term {
    if (++depth > MAX_DEPTH) throw new Untranslatable('it nests too deeply');
    const term = read();
    depth--;
    return term;
  }

  function accept(...wanted: string[]): string | undefined {
    const typed = tokens[at]?.toLowerCase() ?? '';
    const token = SPELLINGS.get(typed) ?? typed;
    if (!wanted.includes(token)) return undefined;
    at++;
    return token;
  }

  function unexpected(): never {
    throw new Untranslatable(tokens[at] ? `\`${tokens[at]}\` is out of place` : 'it ends too soon');
  }

  function listUntil(end: string): Term[] {
    const terms: Term[] = [];
    while (!accept(end)) {
      if (terms.length > 0 && !accept(',')) unexpected();
      terms.push(binary(0));
    }
    return terms;
  }

  function atom(): Term {
    const sign = accept('-') ?? '';
    const token = tokens[at] ?? '';
    if (!(sign ? /^\d/ : /^([{'"].|[\p{L}\p{N}_])/su).test(token)) unexpected();
    at++;
    if (token.startsWith('{')) return { name: token.slice(1, -1).trim().replace(/^#/, '') };
    if (/^['"]/.test(token)) return { constant: constantOf(token.slice(1, -1).replace(/\\(['"])/g, '$1')) };
    if (accept('(')) return operation(`${token.toLowerCase()}()`, listUntil(')'));
    return { constant: /^(null|undefined)$/.test(token) ? undefined : constantOf(sign + token) };
  }

  function factor(): Term {
    // `!` binds tightest, so `!{a} = 1` compares the denial with 1.
    if (accept('!')) return operation('!', [nested(factor)]);
    if (accept('[')) return operation('list', listUntil(']'));
    if (accept('(')) {
      const term = binary(0);
      if (!accept(')') && at < tokens.length) unexpected();
      return term;
    }
    const term = atom();
    const operator = accept('empty', 'notempty');
    return operator ? operation(operator, [term]) : term;
  }

  function binary(level: number): Term {
    const operators = LEVELS[level];
    if (!operators) return nested(factor);
    let term = binary(level + 1);
    for (let operator; (operator = accept(...operators));) {
      const next = binary(level + 1);
      const isChain =
        ['and', 'or', '+'].includes(operator) && 'operator' in term && term.operator === operator;
      term = operation(operator, [...(isChain && 'terms' in term ? term.terms : [term]), next]);
    }
    return term;
  }

  const term = binary(0);
  return at < tokens.length ? unexpected() : term;
}

export function namesIn(term: Term): string[] {
  return 'name' in term ? [term.name] : 'terms' in term ? term.terms.flatMap(namesIn) : [];
}
