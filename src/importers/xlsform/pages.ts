/** Makes pages of the groups that an XLSForm shows as screens. */
import { LIMITS } from '../../engine/limits.ts';
import { cosmetic, type YamlMap, type Ledger } from '../imported.ts';
import { isGroup } from '../ask-type.ts';

/** `undefined` where the form has no screens of its own. */
export function paginate(
  fields: YamlMap[],
  isScreen: (group: YamlMap) => boolean,
  ledger: Ledger,
): YamlMap[] | undefined {
  const holdsScreen = (field: YamlMap): boolean =>
    isGroup(field) && (field.fields as YamlMap[]).some((member) => isScreen(field) || holdsScreen(member));
  if (!fields.some(holdsScreen)) return undefined;

  const pagesByGroup = new Map<YamlMap, YamlMap[]>();

  function pagesOf(members: YamlMap[], title: unknown, conditions: string[]): YamlMap[] {
    const when = conditions.length > 1 ? conditions.map((each) => `(${each})`).join(' and ') : conditions[0];
    const pages: YamlMap[] = [];
    let run: YamlMap[] | undefined;
    for (const field of members) {
      if (holdsScreen(field)) {
        pages.push(...split(field, title, conditions));
        run = undefined;
      } else if (run) run.push(field);
      else {
        run = [field];
        pages.push({ key: undefined, title, when, fields: run });
      }
    }
    return pages;
  }

  function split(group: YamlMap, title: unknown, conditions: string[]): YamlMap[] {
    const members = group.fields as YamlMap[];
    // A page has neither a hint nor two titles, so those become a note.
    const label = holdsScreen(members[0] ?? {}) && members[0]!.label ? group.label : undefined;
    const note = group.hint || label ? [{ type: 'note', label, text: group.hint }] : [];
    const own = group.when ? [group.when as string] : [];
    const pages = pagesOf(members, group.label ?? title, [...conditions, ...own]);
    const [first] = pages;
    if (first) {
      (first.fields as YamlMap[]).unshift(...note);
      if (!first.key) {
        first.key = group.key;
        ledger.track(first, ledger.placeOf(group)!);
      }
    }
    pagesByGroup.set(group, pages);
    return pages;
  }

  const pages = pagesOf(fields, undefined, []);
  if (pages.length > LIMITS.pages) {
    ledger.lose(fields[0]!, cosmetic(`the form has more than ${LIMITS.pages} screens, so it is one page`));
    return undefined;
  }
  for (const loss of ledger.losses) loss.subject = pagesByGroup.get(loss.subject)?.[0] ?? loss.subject;
  for (const [group, holders] of pagesByGroup) ledger.moveCondition(group, holders);
  return pages;
}
