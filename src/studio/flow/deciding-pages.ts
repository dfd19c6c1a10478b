/** After which pages a rule can end a form. `engine/screening.ts` tells that for one person's answers. */
import { keysOf, type Expression, type Rule } from '../../engine/expression.ts';
import { groupMembers, type Field, type Form } from '../../engine/form.ts';
import { isSlotOnPage } from '../../engine/paging.ts';
import { traitsOf } from '../../fields/types.ts';

/** Gives the indexes of a rule's pages, in order. A question counts on its page, even if logic may skip it earlier. */
export function decidingPages({ pages }: Form): (rule: Rule) => number[] {
  const settledAfter = new Map<string, number>();
  const lastOf = (tree: Expression): number =>
    Math.max(0, ...keysOf({ tree }).map((key) => settledAfter.get(key) ?? 0));

  function visit(fields: Field[], page: number, shownAfter: number): void {
    for (const field of fields) {
      const after = Math.max(shownAfter, lastOf(field.when?.tree ?? true));
      const isAsked = !field.value && !field.locked && isSlotOnPage({ field, type: traitsOf(field).answer });
      settledAfter.set(field.key, isAsked ? page : Math.max(after, lastOf(field.value?.tree ?? true)));
      visit(groupMembers(field) ?? [], page, after);
    }
  }
  for (const [index, { fields, when }] of pages.entries()) visit(fields, index, lastOf(when?.tree ?? true));

  function pagesOf(tree: Expression, wanted: boolean): number[] {
    const [name, ...parts] = Array.isArray(tree) ? tree : [];
    if (name === 'not') return pagesOf(parts[0]!, !wanted);
    if (name !== 'and' && name !== 'or') return tree === !wanted ? [] : [lastOf(tree)];
    const ofParts = parts.map((part) => pagesOf(part, wanted));
    const isOneEnough = (name === 'or') === wanted;
    const earliest = isOneEnough ? 0 : Math.max(...ofParts.map((each) => Math.min(...each)));
    return [...new Set(ofParts.flat())].filter((page) => page >= earliest);
  }
  return ({ tree }) => pagesOf(tree, true).sort((a, b) => a - b);
}
