import { listOf } from '../../engine/input.ts';
import { own } from '../../engine/submission.ts';
import type { Verdict } from '../../engine/verdict.ts';
import { whyNotOffered } from '../../fields/list/found-in-words.ts';
import { filterOf } from '../../fields/list/listed.ts';
import { lookupIn } from '../../fields/list/rows.ts';

/** Each goes through the whole list. */
const MOST_SEARCHES = 5;
const MOST_SUGGESTIONS = 5;

/** A caller cannot see a list, so a fault says which of its options come nearest, or else first. */
export function suggestOptions({ faults, slots }: Verdict): void {
  const wrong = faults.filter(({ code, field }) => code === 'option' && slots.get(field)?.field.optionsFrom);
  for (const fault of wrong.slice(0, MOST_SEARCHES)) {
    const slot = slots.get(fault.field)!;
    const { field, scope } = slot;
    const lookup = lookupIn(field, scope);
    const texts = listOf(
      slot.type!.read(own(scope.input, field.key) ?? field.default, field, scope.localised, slot),
    ).map((item) => String(item).trim());
    const text = texts.find((each) => !lookup.exact(each)) ?? '';
    const near = lookup.search(text, MOST_SUGGESTIONS);
    const { options } = near.total > 0 ? near : lookup.search('', MOST_SUGGESTIONS);
    fault.notice = whyNotOffered(field, filterOf(field, scope), scope.localised, text);
    fault.suggestions = options.map(({ value, label }) => ({ value, label }));
  }
}
