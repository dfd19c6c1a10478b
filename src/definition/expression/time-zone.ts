/** Without a `timezone` a day is UTC's, so in Auckland's morning `seen <= today()` refuses today. */
import { operationsOf, type Rule } from '../../engine/expression.ts';
import type { Definition } from '../../engine/form.ts';
import { ruleOrigins } from '../../syntax/expression/rule.ts';
import type { Report } from '../../syntax/report.ts';

export const NO_TIME_ZONE = 'the form has no `timezone`, so `today()` and `age()` change day at midnight UTC';

function rulesIn(part: unknown): Rule[] {
  if (typeof part !== 'object' || !part) return [];
  return ruleOrigins.has(part as Rule) ? [part as Rule] : Object.values(part).flatMap(rulesIn);
}

/** An age at a given date does not depend on the day. */
function asksForToday({ tree }: Rule): boolean {
  return operationsOf(tree).some(
    ([name, ...args]) => name === 'today' || (name === 'age' && args.length === 1),
  );
}

/** One warning, at the first such rule, since one line mends them all. */
export function warnOfMissingZone(definition: Definition, report: Report): void {
  const nodes = rulesIn(definition)
    .filter(asksForToday)
    .map((rule) => ruleOrigins.get(rule)!.node);
  const [first] = nodes.sort((a, b) => a.offset - b.offset);
  if (!first) return;
  report.warn(
    first,
    NO_TIME_ZONE,
    'name the zone where people answer, such as `timezone: Pacific/Auckland`, or `UTC`',
  );
}
