/** What a form leaves to chance, and the form as one person's draw has it. */
import type { AnswerTypes } from './answer-type.ts';
import { everyField, fieldsOf, groupMembers, type Field, type Form, type Page } from './form.ts';
import type { LocalisedForm } from './localised-form.ts';
import { onceEach } from './once-each.ts';
import { keysNamedBy, membersInOrder, pagesInOrder } from './order.ts';
import { isSlotOnPage } from './paging.ts';
import { screensOf } from './screens.ts';
import type { Answers } from './submission.ts';

interface Draws {
  /** Of the fields whose value the server chooses. */
  assignedKeys: string[];
  shufflesParts: boolean;
}

/** What was drawn for one response. */
export interface Draw {
  seed?: string;
  assigned?: Answers;
}

function isShuffledPart<T>(page: Page<T>): boolean {
  return !!page.shuffle || everyField([page]).some((field) => field.shuffle && groupMembers(field));
}

const drawsIn = /* @__PURE__ */ onceEach((pages: Page<unknown>[]): Draws => ({
  assignedKeys: fieldsOf({ pages }).flatMap(({ key, isBalanced }) => (isBalanced ? key : [])),
  shufflesParts: pages.some(isShuffledPart),
}));

export function drawsOf<T>({ pages }: Pick<Form<T>, 'pages'>): Draws {
  return drawsIn(pages);
}

export function assigns<T>(form: Pick<Form<T>, 'pages'>): boolean {
  return drawsOf(form).assignedKeys.length > 0;
}

/** Whether nothing may be shown before the start: the first page depends on the draw, or the author asks for the time. */
export function opensWithStart<T>(types: AnswerTypes, form: Pick<Form<T>, 'pages' | 'duration'>): boolean {
  const { assignedKeys, shufflesParts } = drawsOf(form);
  if (form.duration) return true;
  if (assignedKeys.length === 0 && !shufflesParts) return false;
  const isAlwaysSeen = (field: Field<T>): boolean =>
    !field.when &&
    (groupMembers(field)?.some(isAlwaysSeen) ??
      isSlotOnPage({ field: field as Field, type: types[field.type] }));
  for (const page of form.pages) {
    if (isShuffledPart(page) || assignedKeys.some((key) => keysNamedBy(page).has(key))) return true;
    if (!page.when && page.fields.some(isAlwaysSeen)) break;
  }
  return false;
}

/** Copies only what holds a shuffled group, because the judge keeps a plan for each list of fields. */
function withGroupsInOrder<Holder extends { fields?: Field[] }>(
  types: AnswerTypes,
  holder: Holder,
  seed: string,
): Holder {
  const { fields } = holder;
  const inOrder = fields?.map((field) =>
    withGroupsInOrder(
      types,
      field.shuffle && field.fields
        ? { ...field, fields: membersInOrder(types, field.key, field.fields, seed) }
        : field,
      seed,
    ),
  );
  return inOrder?.some((field, place) => field !== fields![place]) ? { ...holder, fields: inOrder } : holder;
}

const screens = new WeakMap<Page, Page[]>();

/** The pages that a person turns. They are kept, because the judge keeps a plan for each list of fields. */
export function pagesToTurn(types: AnswerTypes, { pages, layout }: Pick<Form, 'pages' | 'layout'>): Page[] {
  if (!layout) return pages;
  return pages.flatMap((page) => {
    if (!screens.has(page)) screens.set(page, screensOf(types, page));
    return screens.get(page)!;
  });
}

/** Takes a form in the author's order. Where it assigns, the judge then reads the draw's values and never a sender's. */
export function asDrawn<Localised extends LocalisedForm>(
  types: AnswerTypes,
  localised: Localised,
  { seed, assigned = {} }: Draw,
): Localised {
  const { form } = localised;
  const drawn = assigns(form) ? { ...localised, assigned } : localised;
  const authored = form.pages;
  const isShuffled = !!seed && drawsOf(form).shufflesParts;
  if (!isShuffled && !form.layout) return drawn;
  const whole = isShuffled
    ? pagesInOrder(authored, seed).map((page) => withGroupsInOrder(types, page, seed))
    : authored;
  const pages = pagesToTurn(types, { pages: whole, layout: form.layout });
  return { ...drawn, form: { ...form, pages }, authored, unsplit: form.layout && whole };
}
