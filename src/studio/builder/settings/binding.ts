/** Ties a control to one value of the definition. */
import type { Edit, Path } from '../../../editing/document/index.ts';
import { isMap, valueAt } from '../values.ts';
import { entriesOf, scalarOf } from './written.ts';

export interface Binding {
  path: Path;
  value: unknown;
  /** The value is not in the text as it stands here, so its parts cannot be edited one by one. */
  isImplied?: boolean;
  /** The edits that give it another value. `undefined` removes it. */
  to: (value: unknown) => Edit[];
}

/** For a form, a page, a question or a list's item: what stays even when it has no keys left. */
export function bindingAt(path: Path, value: unknown): Binding {
  return { path, value, to: (next) => [{ op: 'set', path, value: next ?? {} }] };
}

/** An option may be written as its value alone. */
export function optionBinding(path: Path, written: unknown): Binding {
  return { ...bindingAt(path, isMap(written) ? written : { value: written }), isImplied: !isMap(written) };
}

/** For a map that may be written as the value of its main key. It stays so while it has no other, and goes with that key. */
export function asMap(binding: Binding, mainKey: string): Binding {
  const { path, value } = binding;
  function to(next: unknown): Edit[] {
    const { [mainKey]: main, ...others } = entriesOf(next);
    return binding.to(scalarOf(main) ? (Object.keys(others).length > 0 ? next : main) : undefined);
  }
  return { path, value: scalarOf(value) ? { [mainKey]: value } : value, isImplied: true, to };
}

/** For a map that may be written as the name of one switch, as `percent` is for `{ percent: true }`. */
export function asFlags(binding: Binding, flagKey: string): Binding {
  const isName = scalarOf(binding.value).toLowerCase() === flagKey;
  return isName ? { ...binding, value: { [flagKey]: true }, isImplied: true } : binding;
}

/** A map appears with its first key, and goes with its last. */
export function keyIn(parent: Binding, name: string): Binding {
  const path = [...parent.path, name];
  const value = valueAt(entriesOf(parent.value), [name]);
  const isWritten = isMap(parent.value) && !parent.isImplied;
  function to(next: unknown): Edit[] {
    if (next === undefined && value === undefined) return [];
    const others = Object.entries(entriesOf(parent.value)).filter(([key]) => key !== name);
    if (next === undefined && others.length === 0) return parent.to(undefined);
    if (isWritten) return [next === undefined ? { op: 'remove', path } : { op: 'set', path, value: next }];
    return parent.to(Object.fromEntries(next === undefined ? others : [...others, [name, next]]));
  }
  return { path, value, to, isImplied: !isWritten };
}

function itemsIn({ value }: Binding): unknown[] {
  if (Array.isArray(value)) return value;
  return scalarOf(value) ? [value] : [];
}

/** One past the last item adds one. A list goes with its last item, and a lone value is a list of one. */
export function itemIn(list: Binding, index: number): Binding {
  const path = [...list.path, index];
  const items = itemsIn(list);
  const isWritten = Array.isArray(list.value) && !list.isImplied;
  function to(next: unknown): Edit[] {
    if (next === undefined && index >= items.length) return [];
    if (next === undefined && items.length === 1) return list.to(undefined);
    if (!isWritten)
      return list.to(next === undefined ? items.toSpliced(index, 1) : items.toSpliced(index, 1, next));
    if (next === undefined) return [{ op: 'remove', path }];
    return [{ op: index < items.length ? 'set' : 'insert', path, value: next }];
  }
  return { path, value: items[index], to, isImplied: !isWritten };
}

export function everyItem(list: Binding): Binding[] {
  return itemsIn(list).map((_, index) => itemIn(list, index));
}

/** The same value, which becomes `blank` where it would be removed. */
export function keptAs(binding: Binding, blank: unknown): Binding {
  return { ...binding, to: (next) => binding.to(next ?? blank) };
}
