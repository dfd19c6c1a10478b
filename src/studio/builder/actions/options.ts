/** A new option has a value that waits for its first real label. After that the value stays. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { counted } from '../../../i18n/counted.ts';
import { deletePart } from '../logic/actions.tsx';
import { followOption } from '../logic/references/index.ts';
import { isPlaceholder, labelOf, placeholderFor, relabel, tidied } from '../model/options.ts';
import { valueFrom, valueOf, wordsOf } from '../model/options.ts';
import { typeOf, type OptionList } from '../model/types.ts';
import { announce, edit, getState, pageData } from '../state.ts';
import { tell } from '../ui/toast.tsx';
import { defaultLocale, isMap, listOf, valueAt } from '../values.ts';
import { liveValuesOf } from './naming.ts';
import { keyIn, optionBinding } from '../settings/binding.ts';

/** One list of the question at `path`. */
export interface Place {
  path: Path;
  list: OptionList;
}

const pathOf = ({ path, list }: Place, index: number): Path => [...path, list.name, index];
const fieldAt = ({ path }: Place): unknown => valueAt(getState().value, path);
const locale = (): string => defaultLocale(getState().value);

export function optionsAt(place: Place): unknown[] {
  return listOf(valueAt(fieldAt(place), [place.list.name]));
}

/** Whether the builder made the value up, and no answer can have it. */
function isWaiting(place: Place, option: unknown): boolean {
  const [field, value] = [fieldAt(place), valueOf(option)];
  const starters = listOf(typeOf(pageData.format.types, field)?.starter[place.list.name]);
  return (
    (isPlaceholder(value, place.list.noun) || starters.includes(value)) &&
    !liveValuesOf(field).includes(value)
  );
}

export function isUntouched(place: Place, index: number): boolean {
  const option = optionsAt(place)[index];
  return typeof option === 'string' && isWaiting(place, option);
}

function placeholder(place: Place, index: number): string {
  const taken = [...optionsAt(place).map(valueOf), ...liveValuesOf(fieldAt(place))];
  return placeholderFor(place.list.noun, index + 1, taken);
}

function hasRoom({ list }: Place, total: number): boolean {
  if (total > list.max)
    tell(`That would make ${counted(total, list.noun)}, and a question can have ${list.max}.`);
  return total <= list.max;
}

export function insertPlaceholder(place: Place, index: number): void {
  if (!hasRoom(place, optionsAt(place).length + 1)) return;
  const path = pathOf(place, index);
  edit([{ op: 'insert', path, value: placeholder(place, index) }], { gather: path.join() });
}

/** Typing past the last option makes a new one. */
export function typeLabel(place: Place, index: number, label: string): void {
  const path = pathOf(place, index);
  const gather = path.join();
  if (index < optionsAt(place).length) edit(relabel(getState().value, path, label), { gather });
  else if (label)
    edit([{ op: 'insert', path, value: { value: placeholder(place, index), label } }], { gather });
}

/** Gives the option at `index` a value made from `label`, in place of one that was waiting. */
function named(place: Place, index: number, label: string): Edit[] {
  const path = pathOf(place, index);
  const options = optionsAt(place);
  const option = options[index];
  const value = valueFrom(label, options.toSpliced(index, 1).map(valueOf));
  const written = valueAt(option, ['label']);
  const kept = isMap(written) || value !== label ? (written ?? label) : undefined;
  const entries = Object.entries({ ...(isMap(option) && option), value, label: kept }).filter(
    ([, each]) => each,
  );
  const set: Edit = { op: 'set', path, value: entries.length === 1 ? value : Object.fromEntries(entries) };
  return [set, ...followOption(getState().value, pageData.format, path, value)];
}

/** Once typing in a label has ended. */
export function settleOption(place: Place, index: number): void {
  const path = pathOf(place, index);
  const option = optionsAt(place)[index];
  const label = labelOf(option, locale());
  const finish = (edits: Edit[]): boolean => edit(edits, { gather: path.join(), finishes: true });
  if (!isWaiting(place, option)) finish(tidied(option, path));
  else if (label) finish(named(place, index, label));
  // A new last option that was rubbed out again is the blank row once more.
  else
    finish(
      index > 0 && index === optionsAt(place).length - 1 ? [{ op: 'remove', path }] : tidied(option, path),
    );
}

export function removeOption(place: Place, index: number, then?: () => void): void {
  const words = wordsOf(optionsAt(place)[index], locale());
  deletePart(pathOf(place, index), (edits) => {
    if (!edit(edits)) return;
    announce(`Removed ${words}.`);
    then?.();
  });
}

export function moveOption(place: Place, from: number, to: number): void {
  const options = optionsAt(place);
  if (from === to || !edit([{ op: 'move', from: pathOf(place, from), to: pathOf(place, to) }])) return;
  announce(`${wordsOf(options[from], locale())} is now ${to + 1} of ${options.length}.`);
}

/** Puts a pasted list after the option at `index`, in place of the options that only stood in. Gives the index of its last item. */
export function addOptions(place: Place, labels: string[], index: number): number {
  const options = optionsAt(place);
  const { noun } = place.list;
  // A matrix starts with columns that are real words. They go only if all are as they came.
  const isFresh = options.every((_, at) => isUntouched(place, at));
  const standsIn = (at: number): boolean =>
    isWaiting(place, options[at]) &&
    (labelOf(options[at], locale()) === '' ||
      (isUntouched(place, at) && (isFresh || isPlaceholder(valueOf(options[at]), noun))));
  const leaving = new Set([...options.keys()].filter(standsIn));
  const staying = options.filter((_, at) => !leaving.has(at));
  const present = new Set(staying.map((option) => wordsOf(option, locale())));
  const taken = staying.map(valueOf);
  const added = labels
    .filter((label) => !present.has(label))
    .map((label) => {
      const value = valueFrom(label, taken);
      taken.push(value);
      return value === label ? value : { value, label };
    });
  if (!hasRoom(place, staying.length + added.length)) return index;
  const start = options.filter((_, at) => at <= index && !leaving.has(at)).length;
  const value = staying.toSpliced(start, 0, ...added);
  if (added.length > 0 && !edit([{ op: 'set', path: [...place.path, place.list.name], value }])) return index;
  const repeats = labels.length - added.length;
  const note = repeats > 0 ? ` Left out ${repeats} that the question already had.` : '';
  tell(`Added ${counted(added.length, noun)}.${note}`, { canUndo: added.length > 0 });
  return added.length > 0 ? start + added.length - 1 : index;
}

/**
 * Each picture goes to the option that has its label and no picture yet, or else makes a new one. Options that only
 * stood in give way.
 */
export function addPictured(place: Place, pictures: { label: string; image: string }[]): void {
  const standsIn = (option: unknown, at: number): boolean =>
    isUntouched(place, at) && isPlaceholder(valueOf(option), place.list.noun);
  const before = optionsAt(place);
  const options = before.filter((option, at) => !standsIn(option, at));
  const edits: Edit[] = [];
  for (const { label, image } of pictures) {
    const index = options.findIndex(
      (each) => !valueAt(each, ['image']) && wordsOf(each, locale()).toLowerCase() === label.toLowerCase(),
    );
    const value = valueFrom(label, options.map(valueOf));
    if (index < 0) {
      edits.push({ op: 'insert', path: pathOf(place, options.length), value: { value, image } });
      options.push({ value, image });
    } else {
      edits.push(...keyIn(optionBinding(pathOf(place, index), options[index]), 'image').to(image));
      options[index] = { value: valueOf(options[index]), image };
    }
  }
  if (!hasRoom(place, options.length)) return;
  const removals = [...before.keys()].filter((at) => standsIn(before[at], at)).reverse();
  // A list that is written anew needs no edits one by one, and may not have been there.
  const all: Edit[] =
    removals.length === before.length
      ? [{ op: 'set', path: [...place.path, place.list.name], value: options }]
      : [...removals.map((at): Edit => ({ op: 'remove', path: pathOf(place, at) })), ...edits];
  if (edit(all)) tell(`Added ${counted(pictures.length, 'picture')}.`, { canUndo: true });
}
