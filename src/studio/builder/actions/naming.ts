/** Makes a question's key from its first real label. */
import type { Path } from '../../../editing/document/index.ts';
import { renameField } from '../logic/references/index.ts';
import { isStarterKey, keyMakerFor, keysIn, stemOf } from '../model/keys.ts';
import { typeOf } from '../model/types.ts';
import { edit, getState, pageData } from '../state.ts';
import { defaultLocale, textOf, valueAt } from '../values.ts';

/** By key, the option values of the live version. Answers may be stored under any of them. */
const live = new Map(pageData.liveValues);

/** For the keys that were made on this page, whether each still waits for a label. The key alone tells of the others. */
const waiting = new Map<string, boolean>();

export function keyOf(field: unknown): string {
  return textOf(valueAt(field, ['key']), '');
}

export function isLive(field: unknown): boolean {
  return live.has(keyOf(field));
}

export function liveValuesOf(field: unknown): string[] {
  return live.get(keyOf(field)) ?? [];
}

/** A deleted question's key is not used again while it is live, or two questions would share their answers. */
export function keyMaker(): (label: string) => string {
  const make = keyMakerFor([...keysIn(getState().value), ...live.keys()]);
  return (label) => {
    const key = make(label);
    waiting.delete(key);
    return key;
  };
}

/** A copy is nearly always given a label of its own. */
export function awaitLabel(field: unknown): void {
  waiting.set(keyOf(field), true);
}

/** Once typing in a label has ended. */
export function settleKey(path: Path): void {
  const { value: form } = getState();
  const { types } = pageData.format;
  const field = valueAt(form, path);
  const key = keyOf(field);
  const label = textOf(valueAt(field, ['label']), defaultLocale(form));
  const parent = typeOf(types, valueAt(form, path.slice(0, -2)));
  const isWaiting = waiting.get(key) ?? isStarterKey(key, types, typeOf(types, field), parent);
  if (!key || !label || !isWaiting || isLive(field) || stemOf(label) === key.replace(/_\d+$/, '')) return;
  const made = keyMaker()(label);
  waiting.set(made, false);
  edit(renameField(form, pageData.format, path, made), { gather: [...path, 'label'].join(), finishes: true });
}
