/** What has no effect any more once the last place, quota or screen-out has gone, and so goes with it. */
import type { Path } from '../../../../editing/document/index.ts';
import { isOn, isWithin, valueAt } from '../../values.ts';
import { scalarOf, type Outline } from '../outline.ts';

import { describePart } from './describe.ts';
import { CONDITIONAL, type Breakage } from './mending.ts';

/** `gone` has all that is being removed. Each result is removed too. */
export function knockOn(outline: Outline, gone: Path[]): Breakage[] {
  const { form, questions } = outline;
  const isGone = (path: Path): boolean => gone.some((other) => isWithin(path, other));
  const areLost = (paths: Path[]): boolean => paths.length > 0 && paths.every(isGone);
  const itemsAt = (path: Path): Path[] => {
    const value = valueAt(form, path);
    return Array.isArray(value) ? value.map((_, index) => [...path, index]) : value ? [path] : [];
  };
  const options = questions.flatMap(({ path, otherOf }) => (otherOf ? [] : itemsAt([...path, 'options'])));
  const losesPlaces = !form.limit && areLost(options.filter((path) => valueAt(form, [...path, 'capacity'])));
  const losesWaitlist = losesPlaces && isOn(form.waitlist);
  const lost = Object.entries({
    waiting: losesWaitlist,
    over_quota: areLost(itemsAt(['quotas'])),
    screened: areLost(itemsAt(['screenOut'])),
  }).flatMap(([outcome, isLost]) => (isLost ? outcome : []));

  const found: Breakage[] = [];
  if (losesWaitlist) found.push({ path: ['waitlist'], words: 'The waiting list', remedy: 'turns it off' });
  if (losesPlaces && form.seats)
    found.push({
      path: ['seats'],
      words: 'The places that one response takes',
      remedy: 'removes that setting',
    });
  for (const path of [...itemsAt(['thanks']), ...itemsAt(['receipt'])]) {
    const when = scalarOf(valueAt(form, [...path, 'when']));
    const [, outcome = ''] = /^outcome\(\)\s*==\s*['"](\w+)['"](?!.*\bor\b)/s.exec(when) ?? [];
    if (!lost.includes(outcome)) continue;
    const remedy = `removes the ${CONDITIONAL.get(String(path[0]))!}`;
    found.push({ path, words: `The condition of ${describePart(outline, path)!}`, remedy });
  }
  return found.filter(({ path }) => !isGone(path));
}
