import { flatten, type Field } from '../../../../engine/form.ts';
import { boxesOf, find } from '../../../../island/controls.ts';
import type { LiveForm } from '../../../../island/live-form.ts';
import type { Part, Place } from '../protocol.ts';
import { scrollFrameTo } from './stand-ins.ts';

const MARK = 'data-selected';
const MARGIN = 48;

/** The question, and before it the groups that it is in. */
function fieldsAt(
  fields: Field[] | undefined,
  parts: Part[] | undefined,
  [index = -1, ...rest]: number[],
): Field[] {
  const part = parts?.[index];
  const field = fields?.find(({ key }) => key === part?.key);
  return field ? [field, ...fieldsAt(field.fields, part!.fields, rest)] : [];
}

/** Marks a question and, if it `isNew`, turns to it or to a page. Says why, if it cannot be seen. */
export function reveal(
  live: LiveForm,
  pages: Part[],
  [index = -1, ...inside]: Place,
  isNew: boolean,
): string {
  const { root, data, verdict, steps } = live;
  root.querySelector(`[${MARK}]`)?.removeAttribute(MARK);
  const wholePages = data.unsplit ?? data.form.pages;
  const place = wholePages.findIndex(({ key }) => key === pages[index]?.key);
  if (place < 0) return '';
  const slots = [...verdict.slots.values()];
  const around = fieldsAt(wholePages[place]!.fields, pages[index]!.fields, inside);
  // A repeat with no entries has nothing of its questions on show.
  const slot = around.flatMap((field) => slots.find((each) => each.field === field) ?? []).at(-1);
  // One at a time, a page or a group that is split is shown by its first question.
  const members = new Set(flatten((around.at(-1) ?? wholePages[place]!).fields ?? []));
  const page = (slot ?? slots.find(({ field }) => members.has(field)))?.page ?? place;
  if (!isNew && (live.sent ?? live.pending ?? (steps?.current ?? 0) !== page)) return '';
  if (live.sent) {
    // Back from the ending, with the answers as they were.
    live.sent = undefined;
    find(root, '.aw-thanks').hidden = true;
    find(root, 'form').hidden = false;
  }
  if (steps && steps.current !== page) {
    const before = steps.current;
    steps.turnTo(page);
    if (steps.current !== page) {
      steps.turnTo(before);
      return 'With the answers so far, the selected page is skipped.';
    }
    scrollTo(0, 0);
  }
  if (!slot) return '';
  if (!slot.shown) return 'With the answers so far, the selected question is hidden.';
  const box = boxesOf(root).get(slot.path);
  if (!box?.getClientRects().length) return 'Visitors do not see the selected question.';
  box.setAttribute(MARK, '');
  const { top, bottom } = box.getBoundingClientRect();
  if (isNew && (top < 0 || bottom > innerHeight)) scrollFrameTo(box, MARGIN);
  return '';
}
