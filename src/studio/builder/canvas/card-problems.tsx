import type { VNode } from 'preact';
import type { Path } from '../../../editing/document/index.ts';
import { markOf } from '../focus.ts';
import { ownerOf } from '../model/outline.ts';
import { isAboutEmptyList } from '../model/problem-words.ts';
import { getState, useBuilder } from '../state.ts';
import type { Problem } from '../store.ts';
import { ProblemLine } from '../ui/problems.tsx';

const grouped = new WeakMap<Problem[], Map<string, Problem[]>>();

/** Every card asks at each change, so the problems are sorted out once. */
export function problemsOf(problems: Problem[], owner: Path): Problem[] | undefined {
  if (problems.length === 0) return undefined;
  if (!grouped.has(problems))
    grouped.set(
      problems,
      Map.groupBy(problems, ({ path }) => markOf(ownerOf(path))),
    );
  return grouped.get(problems)!.get(markOf(owner));
}

/** Those of a question or a page itself, without those of its members. */
export function CardProblems({ path }: { path: Path }): VNode {
  const own = useBuilder(({ problems }) => problemsOf(problems, path));
  const shown = own?.filter((problem) => !isAboutEmptyList(problem, getState().value));
  return (
    <>
      {shown?.map((problem, index) => (
        <ProblemLine key={index} problem={problem} />
      ))}
    </>
  );
}
