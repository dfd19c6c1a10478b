import type { TypeFormat } from '../../../definition/format.ts';
import type { Edit, Path } from '../../../editing/document/index.ts';
import { LIMITS } from '../../../engine/limits.ts';
import { addButtonAt, focusCard, focusOn } from '../focus.ts';
import { deletePart } from '../logic/actions.tsx';
import { duplicate as copyingEdits } from '../logic/references/index.ts';
import { changeCard } from '../model/cards.ts';
import { newField } from '../model/new-field.ts';
import { allFields, fieldsIn, indexOf, isPage, listPathOf } from '../model/outline.ts';
import { capitalised, nameOf } from '../model/types.ts';
import { announce, edit, getState, pageData } from '../state.ts';
import { afterRender } from '../ui/after-render.ts';
import { tell } from '../ui/toast.tsx';
import { defaultLocale, isMap, listOf, textOf, valueAt } from '../values.ts';
import { awaitLabel, keyMaker } from './naming.ts';

const { types } = pageData.format;

/** A question or a page, as a sentence names it. */
export function calledAt(path: Path): string {
  const { value } = getState();
  return isPage(path)
    ? `page ${indexOf(path) + 1}`
    : `“${nameOf(valueAt(value, path), defaultLocale(value))}”`;
}

/** Says so, if there is none. */
export function hasRoom(questions: number, pages = 0): boolean {
  const { value } = getState();
  if (allFields(value).length + questions > LIMITS.fields)
    tell(`A form can have ${LIMITS.fields.toLocaleString('en')} questions at most.`);
  else if (listOf(value.pages).length + pages > LIMITS.pages)
    tell(`A form can have ${LIMITS.pages} pages at most.`);
  else return true;
  return false;
}

export function addQuestion(gap: Path, type: TypeFormat): void {
  if (!hasRoom(1)) return;
  const value = newField(types, type, keyMaker());
  if (!edit([{ op: 'insert', path: gap, value }], { select: gap })) return;
  announce(`${type.name} added.`);
  focusCard(gap, value.label === undefined ? '.b-note textarea' : undefined, 'all');
}

/** Of a page too. */
export function duplicate(path: Path): void {
  const { value: form } = getState();
  const members = fieldsIn(form, [...path, 'fields']).length;
  if (!(isPage(path) ? hasRoom(members, 1) : hasRoom(members + 1))) return;
  const copy = path.with(-1, indexOf(path) + 1);
  if (!edit(copyingEdits(form, pageData.format, path), { select: copy })) return;
  const { value } = getState();
  awaitLabel(valueAt(value, copy));
  for (const { field } of fieldsIn(value, [...copy, 'fields'])) awaitLabel(field);
  announce(`Duplicated ${calledAt(path)}. This is the copy.`);
  focusCard(copy, undefined, 'all');
}

/** Of a page too. The focus goes to what takes its place, or else to what is before it. */
export function remove(path: Path): void {
  const called = calledAt(path);
  deletePart(path, (edits) => {
    if (!edit(edits, { select: [] })) return;
    tell(`Deleted ${called}.`, { canUndo: true });
    const list = listPathOf(path);
    const left = listOf(valueAt(getState().value, list)).length;
    if (left > 0) focusCard([...list, Math.min(indexOf(path), left - 1)], '.b-open');
    else afterRender(() => focusOn(addButtonAt(list)));
  });
}

export function retype(path: Path, next: TypeFormat): void {
  const { value: form } = getState();
  const field = valueAt(form, path);
  if (!isMap(field)) return;
  const makeKey = (): string => keyMaker()(textOf(field.label ?? field.text, defaultLocale(form)));
  const { edits, dropped } = changeCard(types, field, path, next, makeKey);
  if (!edit(edits)) return;
  const news = `The type is now ${next.name}.`;
  if (dropped.length > 0) tell(`${news} It has no place for: ${dropped.join(', ')}.`, { canUndo: true });
  else announce(news);
}

/** The members take the group's place. Each keeps to the group's condition. */
export function ungroup(path: Path): void {
  const group = valueAt(getState().value, path);
  const when = textOf(valueAt(group, ['when']), '');
  const edits = listOf(valueAt(group, ['fields'])).flatMap((member, index): Edit[] => {
    const to = path.with(-1, indexOf(path) + 1 + index);
    const own = textOf(valueAt(member, ['when']), '');
    const value = own ? `(${when}) and (${own})` : when;
    const move: Edit = { op: 'move', from: [...path, 'fields', 0], to };
    return when ? [move, { op: 'set', path: [...to, 'when'], value }] : [move];
  });
  const called = calledAt(path);
  if (!edit([...edits, { op: 'remove', path }], { select: [] })) return;
  tell(`${capitalised(called)} is no longer a group. Its questions stay.`, { canUndo: true });
  focusCard(path, '.b-open');
}
