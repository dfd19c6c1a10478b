/** The interval of a mean of few answers can pass what anyone could have answered. A reader sees only what is possible. */
import { traitsOf } from '../../fields/types.ts';
import type { Interval } from '../../results/summary/figures.ts';
import type { GroupFigures, Question, Statistics } from './drawn.ts';
import { endsOf } from './parts.ts';

function cut<Mean extends { interval?: Interval }>(mean: Mean, [min, max]: Interval): Mean {
  const interval = mean.interval?.map((end) => Math.min(max, Math.max(min, end)));
  return { ...mean, interval };
}

function withStatistics<Part extends { statistics?: Statistics }>(part: Part, bounds?: Interval): Part {
  return part.statistics && bounds ? { ...part, statistics: cut(part.statistics, bounds) } : part;
}

function cutFigures(part: Question | GroupFigures, bounds: Interval): Question | GroupFigures {
  switch (part.kind) {
    case 'distribution':
      return withStatistics(part, bounds);
    case 'matrix':
      return { ...part, rows: part.rows.map((row) => withStatistics(row, endsOf(row.bars))) };
    case 'ranking':
      return { ...part, options: part.options.map((option) => cut(option, [0, part.length])) };
    default:
      return part;
  }
}

export function withinBounds(question: Question): Question {
  // What is measured of an answer is a count.
  const least = traitsOf(question).summary?.measure ? 0 : -Infinity;
  const { min = least, max = Infinity } = question.bounds ?? {};
  const groups = question.groups?.map((group) => cutFigures(group, [min, max]) as GroupFigures);
  return { ...(cutFigures(question, [min, max]) as Question), groups };
}
