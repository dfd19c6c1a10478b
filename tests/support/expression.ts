import { parseTerm } from '../../src/syntax/expression/parse.ts';
import { attempt, Mistake, treeOf } from '../../src/syntax/expression/term.ts';

/** Checks the syntax alone: keys and types need a whole form. `at` is an index into the source. */
export function parseExpression(source: string) {
  const term = attempt(() => parseTerm(source));
  if (term instanceof Mistake) return { at: term.at, message: term.message, fix: term.fix! };
  return { source, tree: treeOf(term) };
}
