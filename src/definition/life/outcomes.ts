/** Reports each ending and receipt that nobody gets, by their answers or by what becomes of their response. */
import { placeRulesOf } from '../../engine/claims.ts';
import type { Rule } from '../../engine/expression.ts';
import type { Definition, Ending, Text } from '../../engine/form.ts';
import { mindsOutcome, namesOutcome } from '../../engine/outcome.ts';
import { OUTCOMES, type Outcome } from '../../engine/submission.ts';
import { ruleOrigins } from '../../syntax/expression/rule.ts';
import { code } from '../../syntax/phrases.ts';
import type { Report } from '../../syntax/report.ts';
import type { Outline } from '../expression/outline.ts';
import { isSwitchedOff, UNREACHED_FIX } from '../expression/reach.ts';
import type { Goal, Solver } from '../expression/solve.ts';
import { versionsOf } from '../expression/texts.ts';
import { checkScreening } from './screening.ts';

/** The key without which a form never gives the outcome. */
const CAUSES = {
  screened: 'screenOut',
  over_quota: 'quotas',
  waiting: 'waitlist',
  cancelled: 'editable',
} as const;

export function checkOutcomes(
  definition: Definition,
  { end: view, ...outline }: Outline,
  solver: Solver,
  faulty: Set<Rule>,
  report: Report,
): void {
  const { thanks, receipt = [], screenOut, quotas } = definition;
  const given = OUTCOMES.filter((each) => each === 'complete' || definition[CAUSES[each]]);

  function whereItHolds(goals: Goal[], outcomes: readonly Outcome[]): Outcome[] {
    if (!goals.some(({ rule }) => namesOutcome(rule))) return solver.isPossible(goals) ? [...outcomes] : [];
    return outcomes.filter((outcome) => solver.isPossible(goals, outcome));
  }

  function checkOne(noun: string, goal: Goal, outcomes: Outcome[]): void {
    const { rule } = goal;
    if (isSwitchedOff(rule.tree)) faulty.add(rule);
    if (faulty.has(rule)) return;
    const possible = whereItHolds([goal], OUTCOMES);
    if (possible.some((outcome) => outcomes.includes(outcome))) return;
    const { node } = ruleOrigins.get(rule)!;
    const lacking = possible[0] as keyof typeof CAUSES | undefined;
    if (lacking) {
      const message = `this ${noun} is for a response that is ${code(lacking)}, and this form has none`;
      report.error(node, message, `add ${code(CAUSES[lacking])} to the form, or remove the ${noun}`);
    } else report.error(node, `no answers can lead to this ${noun}`, UNREACHED_FIX);
    faulty.add(rule);
  }

  function checkList(noun: string, items: Ending<Text>[], outcomes: Outcome[]): void {
    const earlier: (Goal & { isForAll: boolean })[] = [];
    let isTaken = false;
    for (const item of items) {
      const goal = item.when && { rule: item.when, view };
      if (goal) checkOne(noun, goal, outcomes);
      if (goal ? faulty.has(goal.rule) : report.wrote(item, 'when')) continue;
      const isFirst = (outcome: Outcome): boolean => {
        // A response that is not complete passes over what is meant for a complete one.
        const before = earlier.filter(({ isForAll }) => isForAll || outcome === 'complete');
        return solver.isPossible(goal ? [goal, ...before] : before, outcome);
      };
      const mayServeOthers = mindsOutcome(item) || earlier.some(({ rule }) => namesOutcome(rule));
      // The words for everyone else are ready for an outcome that the form may gain.
      const tried = mayServeOthers ? (goal ? outcomes : OUTCOMES) : (['complete'] as const);
      if (isTaken || !tried.some(isFirst)) {
        const fix = `the first match wins, so put the narrower condition first, or remove this ${noun}`;
        report.warn(report.placeOf(item, 'when'), `an earlier ${noun} always matches before this one`, fix);
      }
      if (goal) earlier.push({ ...goal, negated: true, isForAll: mindsOutcome(item) });
      else isTaken = true;
    }
  }

  /** A panel pays, or sends someone on, only when they come back to it. */
  function warnOfNoWayBack(): void {
    const redirect = thanks.find((ending) => versionsOf(ending.redirect).some((to) => /^http/i.test(to)));
    const mayHold = ({ when }: Ending<Text>): boolean =>
      !when || solver.isPossible([{ rule: when, view }], 'over_quota');
    const isMinded = (ending: Ending<Text>, index: number): boolean =>
      mindsOutcome(ending) ||
      thanks
        .slice(0, index)
        .some(({ when }) => namesOutcome(when) && solver.isPossible([{ rule: when!, view }], 'complete'));
    if (!redirect || thanks.some((ending, index) => mayHold(ending) && isMinded(ending, index))) return;
    const message = 'people over a quota do not get this redirect, so they have no way back to their panel';
    const fix = "add an ending for them before it, with the condition `outcome() == 'over_quota'`";
    report.warn(report.placeOf(redirect, 'redirect'), message, fix);
  }

  checkScreening(definition, { ...outline, end: view }, faulty, report);
  checkList('ending', thanks, given);
  // Where there are places, the owner can cancel a response too.
  const isCancelledByOwner = receipt.length > 0 && report.errors === 0 && placeRulesOf(definition);
  checkList('receipt', receipt, isCancelledByOwner || report.errors > 0 ? [...given, 'cancelled'] : given);
  if (quotas) warnOfNoWayBack();
  if (!screenOut?.every(({ text, redirect }) => text ?? redirect)) return;
  for (const { when } of thanks) {
    if (!when || faulty.has(when) || !namesOutcome(when)) continue;
    if (whereItHolds([{ rule: when, view }], given).join() !== 'screened') continue;
    const message = 'this ending is never used, because each `screenOut` has an ending of its own';
    report.warn(ruleOrigins.get(when)!.node, message, 'put its words there, and remove it');
  }
}
