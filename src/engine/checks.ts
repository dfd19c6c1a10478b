import { keysOf } from './expression.ts';
import type { Check } from './form.ts';
import { piped } from './judge.ts';
import { evaluate, findSlot, type Scope } from './verdict.ts';

/** A check waits while its field is hidden, an answer that it names is faulty, or one that it needs is missing. */
export function runChecks(checks: Check[], scope: Scope): void {
  for (const { assert, message, field } of checks) {
    const target = findSlot(scope, field)!;
    const involved = [target, ...keysOf(assert).map((key) => findSlot(scope, key)!)];
    if (!target.shown || involved.some((slot) => slot.fault) || evaluate(assert.tree, scope) !== false)
      continue;
    target.fault = { field: target.path, code: 'check', message: scope.title + piped(message, scope) };
    scope.engine.meter?.wrote(target.fault.message);
    target.duePage = Math.max(...involved.map((slot) => slot.page));
  }
}
