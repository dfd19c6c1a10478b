/** Reports each question, page and option that no answers lead to. */
import type { Expression, Rule } from '../../engine/expression.ts';
import type { Report } from '../../syntax/report.ts';
import { code } from '../../syntax/phrases.ts';
import type { Outline } from './outline.ts';
import { ruleOrigins } from '../../syntax/expression/rule.ts';
import type { Goal, Solver } from './solve.ts';

export const UNREACHED_FIX =
  'look for an `and` that should be `or`, and at the conditions of the fields that it names';

/** `false`, or `false and …`, is how an author turns a part off for a while. */
export function isSwitchedOff(tree: Expression): boolean {
  return tree === false || (Array.isArray(tree) && tree[0] === 'and' && tree.includes(false));
}

/** `faulty` has the rules that are reported already. A dead one joins them, so that one cause gives one error. */
export function checkReach(outline: Outline, solver: Solver, faulty: Set<Rule>, report: Report): void {
  function check(what: string, goal: Goal, around: Goal[]): void {
    // What depends on such a part is judged as if it were on, so that turning it off takes one line.
    if (isSwitchedOff(goal.rule.tree)) faulty.add(goal.rule);
    const node = ruleOrigins.get(goal.rule)?.node;
    if (!node || faulty.has(goal.rule) || solver.isPossible([goal, ...around])) return;
    const fix =
      around.length > 0 && solver.isPossible([goal])
        ? 'change this condition or the one on the question, group or page around it, which rules it out'
        : UNREACHED_FIX;
    report.error(node, `no answers can lead to ${what}`, fix);
    faulty.add(goal.rule);
  }

  const pages = Map.groupBy(outline.pages, ([, view]) => view.index);
  for (const entry of outline.entries) {
    const { field, conditions } = entry;
    for (const [{ when }, view] of pages.get(entry.index) ?? []) {
      if (when) check('this page', { rule: when, view }, []);
    }
    const name = /^\p{L}/u.test(field.key) && field.key ? code(field.key) : `this ${field.type}`;
    if (field.when) check(name, conditions[0]!, conditions.slice(1));
    for (const { value, when } of [field.options, field.rows, field.columns].flatMap((list) => list ?? [])) {
      if (when) check(`the option ${code(value)}`, { rule: when, view: entry }, conditions);
    }
  }
}
