import type { VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { problemInWords } from '../model/problem-words.ts';
import { getState, pageData, useBuilder } from '../state.ts';
import type { Problem } from '../store.ts';
import { isWithin } from '../values.ts';
import { Icon } from './icon.tsx';

export function ProblemLine({ problem }: { problem: Problem }): VNode {
  const { severity } = problem;
  return (
    <span class="b-problem" data-severity={severity}>
      <Icon name={severity} />
      <span>{problemInWords(problem, getState().value, pageData.format)}</span>
    </span>
  );
}

/** What is wrong at a path, or inside it. */
export function Problems({ path }: { path: Path }): VNode {
  const problems = useBuilder((state) => state.problems).filter((each) => isWithin(each.path, path));
  return (
    <>
      {problems.map((problem, index) => (
        <ProblemLine key={index} problem={problem} />
      ))}
    </>
  );
}
