import { assigns, drawsOf } from './drawn.ts';
import { operationsOf, type Rule } from './expression.ts';
import type { Form } from './form.ts';
import { applies, type Scope } from './verdict.ts';

export function namesOutcome(rule: Rule | undefined): boolean {
  return !!rule && operationsOf(rule.tree).some(([name]) => name === 'outcome');
}

/**
 * The first ending or receipt that applies. A response that is not complete never gets the one that it would get
 * if it were, unless that one names `outcome()`: "See you there" or a panel's reward is not meant for it.
 */
export function forOutcome<Item extends { when?: Rule }>(items: Item[], scope: Scope): Item | undefined {
  const found = items.find((item) => applies(item, scope));
  if (!found || (scope.outcome ?? 'complete') === 'complete' || namesOutcome(found.when)) return found;
  return found === forOutcome(items, { ...scope, outcome: 'complete' }) ? undefined : found;
}

/** Whether the form's page begins each response with a start. */
export function hasStarts<T>(form: Form<T>): boolean {
  const { screenOut, quotas, funnel, partials, duration } = form;
  return (
    !!(screenOut ?? quotas ?? funnel ?? partials ?? duration) || assigns(form) || drawsOf(form).shufflesParts
  );
}
