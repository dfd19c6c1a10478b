/** The column `required`, of a question or of a note. */
import { tryTranslating } from '../expressions.ts';
import { behaviour, content, type YamlMap } from '../imported.ts';
import { answerOf } from './answers.ts';
import { answered, FALSE, join, not, TRUE } from './logic/fragments.ts';
import { repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import { asCondition, loseRule, withRule } from './rules.ts';
import { loseColumns, questionOf, textOf } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isNo, isYes } from './workbook.ts';

/** Only a check may name a later question. */
function requireByCheck(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const cell = { item, column: 'required', subject: field, book, isCheck: true };
  const assert = withRule(cell, (tree, context) =>
    join('or', not(asCondition(tree, context)), answered(answerOf(item, book))),
  );
  if (!assert || assert === TRUE) {
    book.ledger.countRule('conditions', assert && []);
    return;
  }
  const message = textOf(item, 'required_message', field, book);
  if (!message && book.languages.locales.some((locale) => !/^en\b/.test(locale)))
    loseRule(cell, content('a check for an answer has no required_message, so it has an English one'));
  const check = {
    assert: assert.code,
    message: message ?? `Answer “${questionOf(field)}”`,
    field: field.key,
  };
  book.levelOf(repeatsAround(item).at(-1)).checks.push(book.ledger.track(check, item.place));
  book.ledger.countRule('conditions', [[check, 'assert']]);
  loseRule(cell, behaviour('a condition for `required` names a later question, so it became a check'));
}

export function requiredOf(
  item: OutlineItem,
  field: YamlMap,
  book: WorkbookIndex,
): true | string | undefined {
  const cell = item.cells.get('required');
  if (isNo(cell)) return undefined;
  if (isYes(cell)) return true;
  const condition = withRule({ item, column: 'required', subject: field, book }, asCondition);
  book.ledger.countRule('conditions', condition && [[field, 'required']]);
  return condition?.code;
}

/** Sets `required` and its message. */
export function requireAnswer(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const named = book.references.inCell(item, 'required').flatMap((reference) => reference.item ?? []);
  if (named.some((other) => book.isBefore(item, other) && !other.type.isClock)) {
    book.lastSteps.push(() => requireByCheck(item, field, book));
    return;
  }
  const required = requiredOf(item, field, book);
  if (!required) {
    loseColumns(item, (column) => column === 'required_message', field, book);
    return;
  }
  field.required = required;
  const message = textOf(item, 'required_message', field, book, { unpiped: true });
  if (message) field.messages = { required: message };
}

/** Nobody can answer a note, so one that is required stops the form while it shows. */
export function blockWhileShown(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const cell = { item, column: 'required', subject: field, book };
  const conditions = [...sectionsAround(item), item].map(
    (row) => book.conditions.get(row)?.condition ?? TRUE,
  );
  const isKnown = book.conditions.get(item)?.condition && isYes(item.cells.get('required'));
  const assert = isKnown && tryTranslating(() => not(join('and', ...conditions)));
  if (!assert || assert === FALSE) {
    loseRule(cell, behaviour('a required note no longer stops the form'));
    return;
  }
  if (assert === TRUE) return;
  const message =
    textOf(item, 'required_message', field, book) ?? textOf(item, 'label', {}, book) ?? item.name;
  book
    .levelOf(repeatsAround(item).at(-1))
    .checks.push(book.ledger.track({ assert: assert.code, message }, item.place));
  loseRule(cell, behaviour('a required note became a check, on the last answer that its condition names'));
}
