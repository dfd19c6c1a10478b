/** SurveyJS's expression language, with its own order of operators. */
import { LIMITS } from '../../engine/limits.ts';
import { Untranslatable } from '../expressions.ts';
import { constantOf, type Constant } from './compare-constants.ts';

export type SurveyExpression =
  { constant: Constant } | { name: string } | { operator: string; terms: SurveyExpression[] };

/** SurveyJS cannot read it either, so it has no effect there. */
export class Unreadable extends Untranslatable {}

/** Within either kind of quotes, both kinds need a backslash. */
const TOKEN =
  /\{[^{}]*\}|'(?:\\['"]|[^'"])*'|"(?:\\['"]|[^'"])*"|\d+\.\d+|0x\d+|\d+|[A-Za-z]\w*|[<>=!*]=|=[<>]|<>|&&|\|\||\S/gu;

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

/** A run of one of these is one operation. */
const CHAINED = new Set(['and', 'or', '+']);

export function parseSurveyExpression(text: string): SurveyExpression {
  if (text.length > LIMITS.expressionLength * 2) throw new Untranslatable('it is too long');
  const tokens = text.match(TOKEN) ?? [];
  let at = 0;
  let depth = 0;
  const heights = new Map<SurveyExpression, number>();

  /** A run such as `a - b - c` is read in a loop, but each step is a level of the result. */
  function operation(operator: string, terms: SurveyExpression[]): SurveyExpression {
    const height = 1 + terms.reduce((most, term) => Math.max(most, heights.get(term) ?? 0), 0);
    if (height > MAX_DEPTH) throw new Untranslatable('it nests too deeply');
    const term = { operator, terms };
    heights.set(term, height);
    return term;
  }

  function nested(read: () => SurveyExpression): SurveyExpression {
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
    throw new Unreadable(tokens[at] ? `\`${tokens[at]}\` is out of place` : 'it ends too soon');
  }

  function listUntil(end: string): SurveyExpression[] {
    const terms: SurveyExpression[] = [];
    while (!accept(end)) {
      if (terms.length > 0 && !accept(',')) unexpected();
      terms.push(binary(0));
    }
    return terms;
  }

  function atom(): SurveyExpression {
    const sign = accept('-') ?? '';
    const token = tokens[at] ?? '';
    if (!(sign ? /^\d/ : /^([{'"].|[A-Za-z\d])/su).test(token) || /^0\d+$/.test(token)) unexpected();
    at++;
    if (token.startsWith('{')) return { name: token.slice(1, -1).trim().replace(/^#/, '') };
    if (/^['"]/.test(token)) return { constant: constantOf(token.slice(1, -1).replace(/\\(['"])/g, '$1')) };
    if (accept('(')) return operation(`${token}()`, listUntil(')'));
    return { constant: /^(null|undefined)$/.test(token) ? undefined : constantOf(sign + token) };
  }

  function factor(): SurveyExpression {
    // `!` binds tightest, so `!{a} = 1` compares `!{a}` with 1.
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

  function binary(level: number): SurveyExpression {
    const operators = LEVELS[level];
    if (!operators) return nested(factor);
    let term = binary(level + 1);
    for (let operator = accept(...operators); operator; operator = accept(...operators)) {
      // SurveyJS takes a search that has nothing after it.
      const isBare = level === LEVELS.length - 1 && [undefined, ')', ','].includes(tokens[at]);
      const next = isBare ? { constant: undefined } : binary(level + 1);
      const earlier =
        'terms' in term && term.operator === operator && CHAINED.has(operator) ? term.terms : [term];
      term = operation(operator, [...earlier, next]);
    }
    return term;
  }

  const term = binary(0);
  return at < tokens.length ? unexpected() : term;
}

/** Functions that take a question's name in quotes. */
const BY_NAME = new Set(['displayValue()', 'getComment()']);

export function namesIn(term: SurveyExpression): string[] {
  if ('name' in term) return [term.name];
  if ('constant' in term) return [];
  const [first] = term.terms;
  if (BY_NAME.has(term.operator) && first && 'constant' in first) return [String(first.constant)];
  // The names in a filter are those of one entry.
  return term.terms.slice(0, term.operator.endsWith('InArray()') ? 1 : undefined).flatMap(namesIn);
}
