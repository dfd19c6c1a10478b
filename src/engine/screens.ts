/** `layout: one-at-a-time` gives each question a page of its own, a screen. The paging then works as for any pages. */
import type { AnswerTypes } from './answer-type.ts';
import { groupMembers, type Field, type Page } from './form.ts';
import { isSlotOnPage } from './paging.ts';

function isSeen(types: AnswerTypes, field: Field): boolean {
  return (
    groupMembers(field)?.some((member) => isSeen(types, member)) ??
    isSlotOnPage({ field, type: types[field.type] })
  );
}

/** A calculation has nothing to answer, so it shares a screen. */
function needsScreen(types: AnswerTypes, field: Field): boolean {
  return isSeen(types, field) && !field.value;
}

/** A group with a label stays together. One without only shares a `when` or a shuffle among its members. */
function partsOf(types: AnswerTypes, field: Field): Field[] | undefined {
  return !field.label && isSeen(types, field) ? groupMembers(field) : undefined;
}

/** A copy of the group round each screen's members. One copy keeps the key, and it is the same one in any order. */
function inCopiesOf(group: Field, screens: Field[][]): Field[][] {
  const [keeper] = screens.map(([first]) => first!.key).sort();
  return screens.map((fields) => {
    const { key } = fields[0]!;
    return [{ ...group, key: key === keeper ? group.key : `${group.key}-${key}`, fields } as Field];
  });
}

/**
 * The box for "Other" stays with its choice, and a calculation or a field that nobody sees with its neighbour. In a
 * shuffle that has no fixed neighbour, so it gets a screen, which is skipped if it has nothing to show.
 */
function split(types: AnswerTypes, fields: Field[], isShuffled?: boolean): Field[][] {
  const screens: Field[][] = [];
  let open: Field[] | undefined;
  for (const field of fields) {
    const parts = partsOf(types, field);
    const isAlone =
      isShuffled ?? (needsScreen(types, field) && open?.some((each) => needsScreen(types, each)));
    if (parts) {
      screens.push(...inCopiesOf(field, split(types, parts, field.shuffle)));
      open = undefined;
    } else if (open && (field.otherOf || !isAlone)) open.push(field);
    else screens.push((open = [field]));
  }
  return screens;
}

/** What a screen asks or says, and before it the copies of the groups round that. */
export function leadOf(types: AnswerTypes, fields: Field[]): Field[] {
  const lead =
    fields.find((field) => needsScreen(types, field)) ?? fields.find((field) => isSeen(types, field));
  return lead ? [lead, ...leadOf(types, partsOf(types, lead) ?? [])] : [];
}

/** Each has its page's title and condition, and a key such as `main.email`. */
export function screensOf(types: AnswerTypes, page: Page): Page[] {
  return split(types, page.fields).map((fields) => {
    const { key } = leadOf(types, fields).at(-1) ?? fields[0]!;
    return { ...page, key: `${page.key}.${key}`, fields };
  });
}
