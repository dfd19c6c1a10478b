/** The order of shuffled groups and pages. A form that is put in it is judged, paged and rendered like any other. */
import type { AnswerTypes } from './answer-type.ts';
import { keysOf } from './expression.ts';
import { everyField, flatten, rulesOfField, type Field, type Page } from './form.ts';
import { onceEach } from './once-each.ts';
import { isSlotOnPage } from './paging.ts';
import { pipedKeys } from './pipe.ts';
import { hashOf } from './shuffle.ts';

type Part<T = string> = Field<T> | Page<T>;

function fieldsIn<T>(part: Part<T>): Field<T>[] {
  return 'type' in part ? [part] : part.fields;
}

/** The keys that a field or a page, or anything inside it, names in logic or quotes in text. */
export const keysNamedBy = /* @__PURE__ */ onceEach((part: Part<unknown>): Set<string> => {
  const rules = everyField([{ fields: fieldsIn(part) }]).flatMap((field) => [
    ...rulesOfField(field),
    ...(field.checks ?? []).map((check) => check.assert),
  ]);
  if (part.when) rules.push(part.when);
  return new Set([...rules.flatMap(keysOf), ...pipedKeys(JSON.stringify(part))]);
});

/**
 * A part that names others of the list is not drawn, but comes straight after the last of them. The build allows that
 * only for the text of an "Other", and for a value that nobody sees.
 */
function shuffled<Item extends Part>(items: Item[], salt: string): Item[] {
  const owners = new Map<string, Item>();
  const followers = new Map<Item, Item[]>();
  for (const item of items) {
    const sources = [...keysNamedBy(item)].flatMap((key) => owners.get(key) ?? []);
    if (sources.length > 0) followers.set(item, sources);
    for (const { key } of flatten(fieldsIn(item))) owners.set(key, item);
  }
  const drawn = items
    .filter((item) => !followers.has(item))
    .map((item) => ({ item, rank: hashOf(`${salt} ${item.key}`) }))
    .sort((a, b) => a.rank - b.rank);
  const placed = new Set<Item>();
  for (const { item } of drawn) {
    placed.add(item);
    for (const [follower, sources] of followers)
      if (sources.every((source) => placed.has(source))) placed.add(follower);
  }
  return [...placed];
}

/** What is fixed keeps its place, and each stretch between is shuffled by itself. */
function inStretches<Item extends Part>(
  items: Item[],
  salt: string,
  isFixed: (item: Item) => boolean,
): Item[] {
  const stretches: Item[][] = [[]];
  for (const item of items) {
    if (isFixed(item)) stretches.push([item], []);
    else stretches.at(-1)!.push(item);
  }
  return stretches.flatMap((stretch) => shuffled(stretch, salt));
}

export function pagesInOrder(pages: Page[], seed: string): Page[] {
  return inStretches(pages, `${seed} #`, (page) => !page.shuffle);
}

/**
 * The members of the group with this key. A note introduces what follows it, so it stays, unless the group has only notes.
 * A field that is off the page and names no member goes first, so that any other may name it.
 */
export function membersInOrder(types: AnswerTypes, key: string, members: Field[], seed: string): Field[] {
  const keys = new Set(flatten(members).map((member) => member.key));
  const standsAlone = (field: Field): boolean => ![...keysNamedBy(field)].some((name) => keys.has(name));
  const isNote = (field: Field): boolean => !types[field.type] && !field.fields;
  const [unseen, seen]: [Field[], Field[]] = [[], []];
  for (const field of members) {
    const isUnseen = !isSlotOnPage({ field, type: types[field.type] }) && standsAlone(field);
    if (isUnseen) keys.delete(field.key);
    (isUnseen ? unseen : seen).push(field);
  }
  const hasQuestions = !seen.every(isNote);
  return [...unseen, ...inStretches(seen, `${seed} ${key}`, (field) => hasQuestions && isNote(field))];
}
