import type { TypeFormat } from '../../../definition/format.ts';
import type { Edit, Path } from '../../../editing/document/index.ts';
import type { Setting } from '../../../syntax/readers/control.ts';
import { isMap, listOf, type Entries } from '../values.ts';
import { optionListsOf, settingOf, type OptionList } from './types.ts';

export interface TypeChange {
  edits: Edit[];
  /** The names of the settings that the new type has no place for. */
  dropped: string[];
}

/** `min` is a date, a count of choices or the end of a scale, so a name alone does not say that a setting carries over. */
function carriesOver(
  value: unknown,
  old: Setting | undefined,
  next: Setting,
  isSameAnswer: boolean,
): boolean {
  const { control } = next;
  if (!old) return true;
  if (old.control.kind !== control.kind) return false;
  if (control.kind === 'answer') return isSameAnswer;
  if (control.kind === 'choice')
    return isSameAnswer && control.choices.some((choice) => choice.value === value);
  return control.kind !== 'number' || old.label === next.label;
}

function strayOptionKeys(options: unknown, path: Path, { settings }: OptionList): Edit[] {
  return listOf(options).flatMap((option, index) =>
    Object.keys(isMap(option) ? option : {})
      .filter((name) => !settings.some((setting) => setting.name === name))
      .map((name): Edit => ({ op: 'remove', path: [...path, index, name] })),
  );
}

/** Keeps all that still means the same. Options become a matrix's rows, and a text block's text a label. */
export function changeType(
  field: Entries,
  path: Path,
  [old, next]: [TypeFormat | undefined, TypeFormat],
  makeKey: () => string,
): TypeChange {
  const edits: Edit[] = [{ op: 'set', path: [...path, 'type'], value: next.type }];
  const dropped: string[] = [];
  const kept = new Set(['type', 'fields']);
  const isSameAnswer = JSON.stringify(old?.value) === JSON.stringify(next.value);
  const heirs = new Map([
    [optionListsOf(old)[0]?.name, optionListsOf(next)[0]?.name],
    ['text', field.label === undefined ? 'label' : undefined],
  ]);

  for (const [name, value] of Object.entries(field)) {
    if (name === 'type' || name === 'fields') continue;
    const setting = settingOf(next, name) ?? settingOf(next, heirs.get(name) ?? '');
    if (!setting || !carriesOver(value, settingOf(old, name), setting, isSameAnswer)) {
      edits.push({ op: 'remove', path: [...path, name] });
      dropped.push(settingOf(old, name)?.label ?? name);
      continue;
    }
    kept.add(setting.name);
    const list = optionListsOf(next).find((each) => each.name === setting.name);
    if (list) edits.push(...strayOptionKeys(value, [...path, name], list));
    if (setting.name !== name) edits.push({ op: 'move', from: [...path, name], to: [...path, setting.name] });
  }
  for (const { name, isRequired } of next.settings) {
    if (!isRequired || kept.has(name) || (name === 'options' && kept.has('optionsFrom'))) continue;
    const value = name === 'key' ? makeKey() : next.starter[name];
    if (value !== undefined) edits.push({ op: 'set', path: [...path, name], value });
  }
  return { edits, dropped };
}
