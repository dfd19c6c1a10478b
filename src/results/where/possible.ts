/** Refuses a `where` that no answers can pass, or that all must. The solver's work is bounded, and in doubt it allows. */
import { Solver } from '../../definition/expression/solve.ts';
import { operationsOf } from '../../engine/expression.ts';
import { OUTCOMES } from '../../engine/submission.ts';
import { withoutAnswers, type Reading } from './check.ts';
import { unfit } from './faults.ts';
import { NO_REPORT } from './typing.ts';

export function mustDivide(readings: Reading[]): void {
  const operations = readings.flatMap(({ tree }) => operationsOf(tree));
  const marks = [...new Set(operations.flat().filter((part) => typeof part === 'number'))];
  const outcomes = operations.some(([name]) => name === 'outcome') ? OUTCOMES : [undefined];
  const solver = new Solver(new Set(), NO_REPORT, { marks, isAnswered: () => false });
  const isPossible = (negated?: true): boolean =>
    readings.some(({ versions, tree }) =>
      versions.some(({ view }) => {
        const rule = { source: '', tree: withoutAnswers(tree, (key) => !view.level.entries.has(key)) };
        return outcomes.some((outcome) => solver.isPossible([{ rule, view, negated }], outcome));
      }),
    );
  if (!isPossible()) {
    const problem = 'can never be true: no answers that the form takes can meet all of it';
    throw unfit(problem, 'check its values and when each question is asked, or join its parts with `or`');
  }
  if (!isPossible(true))
    throw unfit('is true of every submission', 'join its parts with `and`, or remove it');
}
