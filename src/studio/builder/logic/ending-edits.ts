/** `thanks` may be a text, one ending or a list. These read it as a list, and write it as plainly as it allows. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { isMap, listOf, textEdits, valueAt, type Entries } from '../values.ts';
import { scalarOf } from './outline.ts';
import { isEndingMap } from './references/places.ts';

export type Action = 'text' | 'redirect';

export interface Ending {
  path: Path;
  action: Action;
  /** Of its text or address. For an ending that is only a text, this is `path`. */
  wordsPath: Path;
  hasCondition: boolean;
}

export interface Endings {
  /** In the order in which they are tried. */
  conditional: Ending[];
  /** For everyone else. Absent where the built-in text shows. */
  last?: Ending;
}

const THANKS = ['thanks'];

function endingAt(written: unknown, path: Path): Ending {
  if (!isEndingMap(written)) return { path, action: 'text', wordsPath: path, hasCondition: false };
  const action = Object.hasOwn(written, 'redirect') ? 'redirect' : 'text';
  return { path, action, wordsPath: [...path, action], hasCondition: scalarOf(written.when) !== '' };
}

export function endingsOf(thanks: unknown): Endings {
  const single = thanks === undefined ? [] : [endingAt(thanks, THANKS)];
  const all = Array.isArray(thanks)
    ? thanks.map((each, index) => endingAt(each, [...THANKS, index]))
    : single;
  return all.at(-1)?.hasCondition === false
    ? { conditional: all.slice(0, -1), last: all.at(-1) }
    : { conditional: all };
}

function insertion({ thanks }: Entries, index: number, ending: Entries): Edit[] {
  if (Array.isArray(thanks)) return [{ op: 'insert', path: [...THANKS, index], value: ending }];
  const others = isMap(thanks) || scalarOf(thanks) ? [isEndingMap(thanks) ? thanks : { text: thanks }] : [];
  return [{ op: 'set', path: THANKS, value: others.toSpliced(index, 0, ending) }];
}

/** `when: false` is an ending that is off, so the form stays sound while this one is made. */
export function addEnding(form: Entries): Edit[] {
  return insertion(form, endingsOf(form.thanks).conditional.length, { when: false, text: 'Thank you.' });
}

/** It goes first, so that no ending for some answers comes in its way. */
export function addEndingWhen(form: Entries, when: string, text: string): Edit[] {
  return insertion(form, 0, { when, text });
}

export function removeEnding(form: Entries, { path }: Ending): Edit[] {
  return [{ op: 'remove', path: listOf(form.thanks).length > 1 ? path : THANKS }];
}

/** Without an `ending`, it makes the one for everyone else, which goes again when its text is emptied. */
export function writeWords(form: Entries, ending: Ending | undefined, typed: string): Edit[] {
  if (!ending) {
    if (!typed) return [];
    const { length } = endingsOf(form.thanks).conditional;
    return length > 0
      ? insertion(form, length, { text: typed })
      : [{ op: 'set', path: THANKS, value: typed }];
  }
  const isSpare =
    !typed && !ending.hasCondition && ending.action === 'text' && !isMap(valueAt(form, ending.wordsPath));
  return isSpare ? removeEnding(form, ending) : textEdits(form, ending.wordsPath, typed, true);
}

/** `words` is the text or address that it starts with. */
export function changeAction(
  form: Entries,
  ending: Ending | undefined,
  action: Action,
  words: unknown,
): Edit[] {
  if (!ending) {
    const { length } = endingsOf(form.thanks).conditional;
    return length > 0
      ? insertion(form, length, { [action]: words })
      : [{ op: 'set', path: THANKS, value: { [action]: words } }];
  }
  if (words === undefined) return removeEnding(form, ending);
  if (ending.wordsPath === ending.path) return [{ op: 'set', path: ending.path, value: { [action]: words } }];
  if (action === 'text' && ending.path.length === 1 && !ending.hasCondition)
    return [{ op: 'set', path: THANKS, value: words }];
  const path = [...ending.path, action];
  return [
    { op: 'move', from: ending.wordsPath, to: path },
    { op: 'set', path, value: words },
  ];
}
