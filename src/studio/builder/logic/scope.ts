import type { Path } from '../../../editing/document/index.ts';
import { pageData, useBuilder } from '../state.ts';
import type { Entries } from '../values.ts';
import { outlineOf, viewAt } from './outline.ts';
import type { Scope } from './rules/rules.ts';

/** What an expression or a text at `path` may name. */
export function scopeAt(form: Entries, path: Path): Scope {
  const outline = outlineOf(form, pageData.format);
  return { outline, view: viewAt(outline, path) };
}

export function useScope(path: Path): Scope {
  return scopeAt(
    useBuilder(({ value }) => value),
    path,
  );
}
