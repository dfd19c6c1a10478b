/** Checks a `where` against every version of a form, and gives the tree for each. */
import { asBoolean } from '../../definition/expression/coerce.ts';
import { infer } from '../../definition/expression/infer.ts';
import type { Context } from '../../definition/expression/types.ts';
import type { Expression } from '../../engine/expression.ts';
import { attempt, isLiteral, Mistake, type Term } from '../../syntax/expression/term.ts';
import { withKeys } from './faults.ts';
import { calls, namesIn } from './source.ts';
import { acrossVersions, signatureOf } from './typing.ts';

/** The language has no word for it. An `if` with no third part gives it. */
const NO_ANSWER: Expression = ['choose', false, 0];

export function withoutAnswers(tree: Expression, isLost: (key: string) => boolean): Expression {
  if (!Array.isArray(tree)) return tree;
  const [operator, ...args] = tree;
  if (operator === 'get') return isLost(args[0] as string) ? NO_ANSWER : tree;
  return [operator, ...args.map((each) => withoutAnswers(each, isLost))];
}

/** What an author is only warned of would let every row pass here, or none. */
function refuse(at: number, message: string, fix: string): never {
  throw new Mistake(at, message, fix);
}

function check(term: Term, context: Context): Expression | Mistake {
  // `infer` remembers a term's type, which differs by version.
  return attempt(() => asBoolean(infer(structuredClone(term), { ...context, warn: refuse })));
}

/** The same test for a question that has changed from one choice to several, or back. */
function rephrased(term: Term): Term | undefined {
  if (isLiteral(term) || term.args.length !== 2) return undefined;
  const { at, operator, args } = term;
  const valueFirst = isLiteral(args[0]!) ? args : args.toReversed();
  if (operator === 'among') return { at, operator: 'eq', args };
  if (operator === 'eq') return { at, operator: 'among', args: valueFirst };
  return operator === 'ne'
    ? { at, operator: 'not', args: [{ at, operator: 'among', args: valueFirst }] }
    : undefined;
}

function mustReadRow(term: Term): void {
  if (namesIn(term).length > 0 || calls(term, 'outcome')) return;
  if (calls(term, 'today') || calls(term, 'age')) {
    const message = '`today()` is the day of the report, not of a submission';
    throw new Mistake(term.at, message, 'for the days of submissions, use the filters “from” and “to”');
  }
  const message = 'this names no question, so it is the same for every submission';
  throw new Mistake(term.at, message, "name one without quotes, as in `role == 'staff'`");
}

/** Versions that read the keys alike. */
export interface Reading {
  versions: Context[];
  tree: Expression;
}

/** One comparison must fit some version. Where it does not fit, the question that changed counts as unanswered. */
function checkComparison(
  term: Term,
  contexts: Context[],
  isChanged: (key: string, a: number, b: number) => boolean,
): Expression[] {
  const results = contexts.map((context) => check(term, context));
  const fitting = results.findIndex((result) => !(result instanceof Mistake));
  if (fitting < 0) throw withKeys(results[0] as Mistake, term, contexts[0]!);
  mustReadRow(term);
  const other = rephrased(term);
  return results.map((result, index) => {
    if (!(result instanceof Mistake)) return result;
    const second = other && check(other, contexts[index]!);
    if (second !== undefined && !(second instanceof Mistake)) return second;
    return withoutAnswers(results[fitting] as Expression, (key) => isChanged(key, index, fitting));
  });
}

/** `versions` has the live one first, and so has the result. Throws a `Mistake`. */
export function checkWhere(whole: Term, versions: Context[], keys: string[]): Reading[] {
  const byKey = keys.map((key) => versions.map((version) => signatureOf(version, key)));
  const groups = new Map<string, { versions: Context[]; signatures: (string | undefined)[] }>();
  for (const [index, version] of versions.entries()) {
    // A version without the question reads it as the latest one with it does.
    const signatures = byKey.map((each) => each[index] ?? each.find(Boolean));
    const name = signatures.join();
    if (!groups.has(name)) groups.set(name, { versions: [], signatures });
    groups.get(name)!.versions.push(version);
  }
  const kinds = [...groups.values()];
  const contexts = kinds.map((kind) => acrossVersions([...new Set([kind.versions[0]!, ...versions])], keys));
  const isChanged = (key: string, a: number, b: number): boolean =>
    kinds[a]!.signatures[keys.indexOf(key)] !== kinds[b]!.signatures[keys.indexOf(key)];

  function treesOf(term: Term): Expression[] {
    if (isLiteral(term) || !['and', 'or', 'not'].includes(term.operator))
      return checkComparison(term, contexts, isChanged);
    const parts = term.args.map(treesOf);
    return contexts.map((_, index) => [term.operator, ...parts.map((trees) => trees[index]!)]);
  }
  return treesOf(whole).map((tree, index) => ({ versions: kinds[index]!.versions, tree }));
}
