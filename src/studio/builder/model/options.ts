/** An option is its text alone until its label differs from the value that is stored. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { defaultLocale, isMap, textEdits, textOf, valueAt } from '../values.ts';
import { capitalised } from './types.ts';

export function valueOf(option: unknown): string {
  const value = isMap(option) ? option.value : option;
  return typeof value === 'string' ? value : '';
}

/** Empty where the label has just been rubbed out. */
export function labelOf(option: unknown, locale: string): string {
  const label = valueAt(option, ['label']);
  return label === undefined ? valueOf(option) : textOf(label, locale);
}

/** What a visitor reads. */
export function wordsOf(option: unknown, locale: string): string {
  return labelOf(option, locale) || valueOf(option);
}

/** The value stays, so that the answers which have it still count. */
export function relabel(form: unknown, path: Path, label: string): Edit[] {
  const option = valueAt(form, path);
  if (label === labelOf(option, defaultLocale(form))) return [];
  if (isMap(option)) return textEdits(form, [...path, 'label'], label, true);
  return [{ op: 'set', path, value: { value: valueOf(option), label } }];
}

/** Takes away a label that says no more than the value. */
export function tidied(option: unknown, path: Path): Edit[] {
  if (!isMap(option) || (option.label !== '' && option.label !== option.value)) return [];
  if (Object.keys(option).length > 2) return [{ op: 'remove', path: [...path, 'label'] }];
  return [{ op: 'set', path, value: valueOf(option) }];
}

export function isPlaceholder(value: string, noun: string): boolean {
  return value.replace(/ \d+$/, ' 1') === `${capitalised(noun)} 1`;
}

export function placeholderFor(noun: string, position: number, taken: string[]): string {
  const name = (number: number): string => `${capitalised(noun)} ${number}`;
  let number = position;
  while (taken.includes(name(number))) number++;
  return name(number);
}

export function valueFrom(label: string, taken: string[]): string {
  const stem = label.normalize().replace(/\p{Cc}+/gu, ' ');
  const used = new Set(taken.map((value) => value.normalize()));
  let value = stem;
  for (let copy = 2; used.has(value); copy++) value = `${stem} ${copy}`;
  return value;
}
