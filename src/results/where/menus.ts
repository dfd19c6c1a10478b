/** Between the source of a `where` and what menus can show of it. */
import { isLiteral, treeOf, type Literal, type Term } from '../../syntax/expression/term.ts';
import { comparisonsFor, type Comparison } from './comparisons.ts';
import { joinWhere, literal } from './conditions.ts';
import { listedValue, type Question, type Questions } from './questions.ts';
import { partsOf, straighten, termOf, unwrapped } from './source.ts';

export interface Condition {
  question: Question;
  comparison: Comparison;
  values: string[];
}

export function writeCondition({ question, comparison, values }: Condition): string {
  const type = comparison.takes === 'number' ? ({ kind: 'number' } as const) : question.type;
  return comparison.write(
    question.source,
    values.map((value) =>
      literal(type, (comparison.takes !== 'number' && listedValue(question, value)) || value),
    ),
  );
}

function leavesOf(term: Term): Term[] {
  return isLiteral(term) || term.operator === 'get' ? [term] : term.args.flatMap(leavesOf);
}

/** The reader takes `3` for `'3'`, and the other way round. */
function shapeOf(term: Term): string {
  return JSON.stringify(treeOf(term), (_key, part: unknown) => (Array.isArray(part) ? part : String(part)));
}

/** The choices that would write this, if some would. */
export function readCondition(questions: Questions, source: string): Condition | undefined {
  const term = termOf(source);
  const leaves = term ? leavesOf(term) : [];
  const path = leaves.flatMap((leaf) =>
    isLiteral(leaf) ? [] : (leaf.args as Literal[]).map(({ typed }) => typed),
  );
  // A ranking's first place has a part of its own.
  const question = questions.get(path.join('.')) ?? questions.get(path.slice(0, -1).join('.'));
  if (!term || !question) return undefined;
  const given = leaves.filter(isLiteral).map(({ value }) => String(value));
  return comparisonsFor(question)
    .filter(({ takes }) => !takes || given.length > 0)
    .map((comparison) => ({ question, comparison, values: comparison.takes ? given : [] }))
    .find((condition) => {
      const written = termOf(writeCondition(condition));
      return written && shapeOf(written) === shapeOf(term);
    });
}

export const MATCHES = {
  all: 'All of the conditions',
  any: 'Any of the conditions',
  none: 'None of the conditions',
  'not-all': 'Not all of the conditions',
};

export type Match = keyof typeof MATCHES;

/** The top of a `where`: the sources of its parts, and how they are joined. */
export interface Group {
  match: Match;
  parts: string[];
}

function operatorOf(source: string): string | undefined {
  const term = termOf(source);
  return term && !isLiteral(term) ? term.operator : undefined;
}

export function readGroup(where: string | undefined): Group {
  if (!where) return { match: 'all', parts: [] };
  const source = termOf(where) ? unwrapped(straighten(where)) : where;
  const negated = operatorOf(source) === 'not' ? /^not\s*(\(.*\))$/s.exec(source)?.[1] : undefined;
  const inner = negated ?? source;
  const operator = operatorOf(inner);
  const parts = partsOf(inner, operator === 'or' ? 'or' : 'and');
  if (negated) return { match: operator === 'and' ? 'not-all' : 'none', parts };
  return { match: operator === 'or' ? 'any' : 'all', parts };
}

export function writeGroup({ match, parts }: Group): string | undefined {
  const joined = joinWhere(match === 'any' || match === 'none' ? 'or' : 'and', parts);
  return joined && (match === 'none' || match === 'not-all') ? `not (${joined})` : joined;
}
