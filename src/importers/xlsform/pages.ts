/** Makes pages of the groups that an XLSForm shows as screens. */
import type { DraftMap, Ledger } from '../draft.ts';

/** `undefined` where the form has no screens of its own. */
export function paginate(fields: DraftMap[], isScreen: (group: DraftMap) => boolean, ledger: Ledger): DraftMap[] | undefined {
  const holdsScreen = (field: DraftMap): boolean =>
    field.type === 'group' && (isScreen(field) || (field.fields as DraftMap[]).some(holdsScreen));
  if (!fields.some(holdsScreen)) return undefined;

  function pagesOf(members: DraftMap[], title: unknown, conditions: string[]): DraftMap[] {
    const when = conditions.length > 1 ? conditions.map((each) => `(${each})`).join(' and ') : conditions[0];
    const pages: DraftMap[] = [];
    let run: DraftMap[] | undefined;
    for (const field of members) {
      if (holdsScreen(field)) {
        pages.push(...split(field, title, conditions));
        run = undefined;
      } else if (run) run.push(field);
      else {
        run = [field];
        pages.push({ ...(title !== undefined && { title }), ...(when && { when }), fields: run });
      }
    }
    return pages;
  }

  function split(group: DraftMap, title: unknown, conditions: string[]): DraftMap[] {
    const hint = group.hint ? [{ type: 'note', text: group.hint }] : [];
    const own = group.when ? [group.when as string] : [];
    const pages = pagesOf([...hint, ...(group.fields as DraftMap[])], group.label ?? title, [...conditions, ...own]);
    const [first] = pages;
    if (!first) return [];
    // The group's own map becomes its first page, so that its losses stay with it.
    const page = { key: group.key, ...first };
    for (const key of Object.keys(group)) Reflect.deleteProperty(group, key);
    for (const loss of ledger.losses) if (loss.subject === first) loss.subject = group;
    return [Object.assign(group, page), ...pages.slice(1)];
  }

  return pagesOf(fields, undefined, []);
}
