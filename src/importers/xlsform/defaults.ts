/** The column `default`, and the calculations that stand for one. */
import { answerShape } from '../ask-type.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import { withStraightQuotes } from './logic/xpath.ts';
import type { OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { EXPRESSION, isSuggested } from './worked-out-defaults.ts';

export function setDefault(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const { cells, type } = item;
  if (isSuggested(item) && !cells.has('trigger')) {
    const cause = 'a calculation that suggests an answer was left out, so the question starts empty';
    book.ledger.lose(field, behaviour(cause, `calculation \`${cells.get('calculation')!}\``));
    book.ledger.countRule('calculations');
  }
  const written = cells.get('default');
  const cell = written && type.list ? withStraightQuotes(written) : written;
  if (!cell) return;
  const lose = (why: string): void =>
    book.ledger.lose(field, behaviour(`a default was left out: ${why}`, `default \`${cell}\``));
  if (EXPRESSION.test(cell)) {
    lose('a default cannot be worked out');
  } else if (answerShape(field).kind === 'date' && !/^\d{4}\D/.test(cell)) {
    lose('write a date as 2027-03-01');
  } else if (type.kind === 'number' && !isFinite(Number(cell))) {
    lose('write a number as 1234.5');
  } else if (type.kind === 'choices') field.default = cell.split(/\s+/);
  else field.default = type.kind === 'number' ? Number(cell) : cell;
}
