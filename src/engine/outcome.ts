import { assigns, drawsOf } from './drawn.ts';
import { operationsOf, type Rule } from './expression.ts';
import type { Ending, Form, Text } from './form.ts';
import { applies, type Scope } from './verdict.ts';

export function namesOutcome(rule: Rule | undefined): boolean {
  return !!rule && operationsOf(rule.tree).some(([name]) => name === 'outcome');
}

/** As a pipe spells it. No field can have this key. */
export const OUTCOME_PIPE = 'outcome()';

const PIPED_OUTCOME = /{{\s*outcome\(\)\s*}}/g;

/** Only the server knows an outcome, so it fills this pipe before the others, and no page's script needs it. */
export function withOutcome(text: string, { outcome = 'complete' }: Pick<Scope, 'outcome'>): string {
  return text.replace(PIPED_OUTCOME, outcome);
}

/** Whether the author of an ending or a receipt thought of other outcomes than `complete`. */
export function mindsOutcome({ when, text, redirect }: Ending<Text>): boolean {
  return namesOutcome(when) || JSON.stringify([text, redirect]).search(PIPED_OUTCOME) >= 0;
}

/**
 * The first ending or receipt that applies. A response that is not complete never gets one that it could get if it
 * were, unless that one names `outcome()`: "See you there" or a panel's reward is not meant for it.
 */
export function forOutcome<Item extends Ending>(items: Item[], scope: Scope): Item | undefined {
  if ((scope.outcome ?? 'complete') === 'complete') return items.find((item) => applies(item, scope));
  const ifComplete = items.findIndex((item) => applies(item, { ...scope, outcome: 'complete' }));
  // What follows an ending for `outcome() == 'complete'` is for everyone else.
  const isForOthers = (index: number): boolean => index > ifComplete && namesOutcome(items[ifComplete]?.when);
  return items.find((item, index) => applies(item, scope) && (mindsOutcome(item) || isForOthers(index)));
}

/** Whether the form's page begins each response with a start. */
export function hasStarts<T>(form: Form<T>): boolean {
  const { screenOut, quotas, funnel, partials, duration } = form;
  return (
    !!(screenOut ?? quotas ?? funnel ?? partials ?? duration) || assigns(form) || drawsOf(form).shufflesParts
  );
}
