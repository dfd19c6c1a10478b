/** Which of a form's endings each outcome can get, before any answer is known. It follows `forOutcome`. */
import { bareScope } from '../../engine/bare-scope.ts';
import { operationsOf, type Expression } from '../../engine/expression.ts';
import type { Ending } from '../../engine/form.ts';
import { mindsOutcome, namesOutcome } from '../../engine/outcome.ts';
import type { Outcome } from '../../engine/submission.ts';
import { evaluate } from '../../engine/verdict.ts';

/** Nothing where the answers or the day decide. */
function truthFor(tree: Expression, outcome: Outcome): boolean | undefined {
  const [name, ...parts] = Array.isArray(tree) ? tree : [];
  if (name === 'not' || name === 'and' || name === 'or') {
    const truths = parts.map((part) => truthFor(part, outcome));
    const decisive = name === 'or';
    if (name !== 'not' && truths.includes(decisive)) return decisive;
    if (truths.includes(undefined)) return undefined;
    return name === 'not' ? !truths[0] : !decisive;
  }
  if (operationsOf(tree).some(([each]) => each === 'get' || each === 'today' || each === 'age'))
    return undefined;
  return !!evaluate(tree, { ...bareScope({}), outcome });
}

/** In the order in which they are tried. The last has no condition, and is the built-in one if none is certain. */
export function endingsFor(outcome: Outcome, thanks: Ending[], builtIn: string): Ending[] {
  const truthOf = ({ when }: Ending, given: Outcome): boolean | undefined =>
    truthFor(when?.tree ?? true, given);
  const forComplete = thanks.findIndex(
    (each) => namesOutcome(each.when) && truthOf(each, 'complete') !== false,
  );
  const isForOthers = (index: number): boolean => forComplete >= 0 && index > forComplete;
  const possible = thanks.filter(
    (ending, index) =>
      truthOf(ending, outcome) !== false &&
      (outcome === 'complete' || mindsOutcome(ending) || isForOthers(index)),
  );
  const certain = possible.findIndex((ending) => truthOf(ending, outcome));
  if (certain < 0) return [...possible, { text: builtIn }];
  return [...possible.slice(0, certain), { ...possible[certain], when: undefined }];
}
