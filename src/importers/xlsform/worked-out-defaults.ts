/** Tells a default that is worked out from a calculation, whichever column holds it. */
import { isFromLink, takes } from '../ask-type.ts';
import type { RowType } from './question-types.ts';
import { isYes, type SheetRow } from './workbook.ts';

type TypedRow = SheetRow & { type: RowType };

export const EXPRESSION = /\$\{|^[a-z:-]+\(.*\)|^\.\.?\//s;
/** Both keep an answer that a person has given. They are how a default was written before it could be an expression. */
const SUGGESTION = /^(once\s*\(|coalesce\s*\(\s*\.\s*,)/;

/** Whether its calculation only fills in an answer, which a person may change. */
export function isSuggested({ type, cells }: TypedRow): boolean {
  const isAsked = takes(type.keys, 'required') && !isFromLink(type.keys) && !isYes(cells.get('read_only'));
  const hasLabel = [...cells.keys()].some((column) => column.startsWith('label'));
  return isAsked && hasLabel && SUGGESTION.test(cells.get('calculation') ?? '');
}

/** A default that is worked out, and that nobody can change, is a calculation. */
export function calculateFixedDefault({ type, cells }: TypedRow): void {
  const cell = cells.get('default') ?? '';
  const isFixed = takes(type.keys, 'value') || isYes(cells.get('read_only'));
  if (!isFixed || !EXPRESSION.test(cell) || cells.has('calculation') || cells.has('trigger')) return;
  cells.set('calculation', `once(${cell})`);
  cells.delete('default');
}
