/** Reports each screen-out and quota that nobody can match, and screen-outs that let nobody through. */
import { operationsOf, type Expression, type Rule } from '../../engine/expression.ts';
import { rulesOfField, type Definition } from '../../engine/form.ts';
import { ruleOrigins } from '../../syntax/expression/rule.ts';
import type { Report } from '../../syntax/report.ts';
import { entriesNamed, type Outline, type OutlineField, type Viewpoint } from '../expression/outline.ts';
import { isSwitchedOff, UNREACHED_FIX } from '../expression/reach.ts';
import { Solver, type Goal } from '../expression/solve.ts';
import { isOnPage } from '../expression/shuffles.ts';

/** More would use up the search's steps on one number. */
const MOST_MARKS = 40;

function marksIn(rules: Rule[]): number[] {
  const numbers = rules
    .flatMap(({ tree }) => operationsOf(tree).flat())
    .filter((each) => typeof each === 'number');
  return [...new Set(numbers)].slice(0, MOST_MARKS);
}

function isAlwaysAsked({ field, conditions, level }: OutlineField): boolean {
  return (
    !level.repeat &&
    conditions.length === 0 &&
    (!!field.optionsFrom || !field.options?.every(({ when }) => when))
  );
}

/** Its page cannot be left without it. */
function isAnswered(entry: OutlineField): boolean {
  return isAlwaysAsked(entry) && (entry.field.required === true || !!entry.field.isBalanced);
}

/** The pages that must be passed before a condition is certain to hold. */
function pagesAwaited(tree: Expression, view: Viewpoint): number[] {
  if (Array.isArray(tree) && tree[0] === 'and')
    return tree.slice(1).flatMap((part) => pagesAwaited(part, view));
  if (operationsOf(tree).some(([name]) => name === 'and' || name === 'or' || name === 'choose')) return [0];
  const asked = entriesNamed({ source: '', tree }, view).filter(
    (entry) => isAlwaysAsked(entry) && isOnPage(entry) && !entry.field.value && !entry.field.locked,
  );
  return [0, ...asked.map(({ page }) => page)];
}

export function checkScreening(
  { screenOut = [], quotas = [], pages }: Definition,
  outline: Outline,
  faulty: Set<Rule>,
  report: Report,
): void {
  const inUse = (list: { when?: Rule }[]): Rule[] =>
    list.flatMap(({ when }) => (when && !faulty.has(when) && !isSwitchedOff(when.tree) ? when : []));
  const [screeners, counted] = [inUse(screenOut), inUse(quotas)];
  if (screeners.length + counted.length === 0) return;
  const conditions = outline.entries.flatMap(({ field }) => rulesOfField(field));
  const marks = marksIn([...screeners, ...counted, ...conditions, ...inUse(pages)]);
  const solver = new Solver(faulty, report, { marks, isAnswered });
  const view = outline.end;

  function refuse(rule: Rule, message: string, fix: string): void {
    report.error(ruleOrigins.get(rule)!.node, message, fix);
    faulty.add(rule);
  }

  function isReached(noun: string, rule: Rule): boolean {
    if (solver.isPossible([{ rule, view }])) return true;
    const needsBlank = new Solver(faulty, report, { marks, isAnswered: () => false }).isPossible([
      { rule, view },
    ]);
    const fix = needsBlank
      ? 'nobody gets past a required question without answering it, so make that optional, or ask for yes or no'
      : UNREACHED_FIX;
    refuse(rule, `no answers can lead to this ${noun}`, fix);
    return false;
  }

  function canPass(rules: Rule[], goal?: Rule): boolean {
    const left = rules.filter((rule) => !faulty.has(rule));
    // The search leaves a date or a text open, but the same rule twice is plain.
    if (goal && left.some(({ tree }) => JSON.stringify(tree) === JSON.stringify(goal.tree))) return false;
    const passed = left.map((rule): Goal => ({ rule, view, negated: true }));
    return solver.isPossible(goal ? [{ rule: goal, view }, ...passed] : passed);
  }

  const pagesOf = new Map(screeners.map((rule) => [rule, entriesNamed(rule, view).map(({ page }) => page)]));
  const awaited = new Map(screeners.map((rule) => [rule, pagesAwaited(rule.tree, view)]));
  const isSurelyBefore = (one: number, other: number): boolean =>
    one < other && !pages.slice(one, other + 1).every((page) => page.shuffle);

  /** A rule ends the form as soon as it is certain, and those that are certain after one page are tried in their order. */
  function isTriedFirst(one: Rule, other: Rule): boolean {
    const isListedFirst = screeners.indexOf(one) < screeners.indexOf(other);
    const isBefore = (page: number): boolean =>
      awaited.get(other)!.some((last) => isSurelyBefore(page, last) || (page === last && isListedFirst));
    return one !== other && pagesOf.get(one)!.every(isBefore);
  }

  for (const [index, rule] of screeners.entries()) {
    if (!isReached('screen-out', rule)) continue;
    if (!canPass(screeners.slice(0, index + 1))) {
      const message = canPass([rule])
        ? 'with those before it, this screens everybody out'
        : 'this screens everybody out';
      refuse(rule, message, 'narrow the condition, and look for an `or` that should be `and`');
    }
  }
  for (const rule of screeners) {
    if (
      faulty.has(rule) ||
      canPass(
        screeners.filter((other) => isTriedFirst(other, rule)),
        rule,
      )
    )
      continue;
    const fix = 'put the narrower condition first, or remove this one';
    refuse(rule, 'another screen-out always ends the form before this one', fix);
  }
  for (const rule of counted) {
    if (!isReached('quota', rule) || canPass(screeners, rule)) continue;
    refuse(
      rule,
      'everybody who matches this quota is screened out',
      'change one of the two, or remove the quota',
    );
  }
}
