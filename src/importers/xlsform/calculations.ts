/** Turns a row with a `calculation` into a calculated field. */
import { isFromLink, takes } from '../ask-type.ts';
import { Untranslatable } from '../expressions.ts';
import { behaviour, type YamlMap } from '../imported.ts';
import type { XPathContext } from './logic/context.ts';
import { asDate, asNumber, asText, single } from './logic/conversions.ts';
import { FALSE, pick, traitsOf, TRUE, type Fragment } from './logic/fragments.ts';
import { truncate } from './logic/number-functions.ts';
import { fitting, translate } from './logic/translate.ts';
import type { OutlineItem } from './outline.ts';
import { loseRule, tryRule } from './rules.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isYes } from './workbook.ts';

/** As a row of this type would store it. */
function resultOf(found: Fragment, { type }: OutlineItem, context: XPathContext): Fragment {
  if (found.each)
    context.differs('a calculation that names an answer of a repeat takes that of the first entry');
  const value = single(found);
  if (value.isClock)
    context.differs(
      'the time of day is not known, so a calculation of `now()`, `start` or `end` keeps only the day',
    );
  if (value.kind === 'location')
    context.differs('a location is its latitude and longitude, with no altitude');
  if (value.kind === 'date' && !asNumber(value).isWhole)
    context.differs('a date that is worked out loses its fraction of a day');
  if (type.kind === 'number') return type.keys.step === 1 ? truncate(value) : asNumber(value);
  if (type.kind === 'date' && value.constant !== '') return asDate(value);
  // A comparison with no answer is false in XPath.
  if (value.kind === 'boolean') return value.isAnswered ? value : pick(value, TRUE, FALSE);
  return ['number', 'date', 'time', 'datetime'].includes(value.kind) ? value : asText(value);
}

/** A calculation that cannot be carried over leaves a field that texts can still name. */
export function fillCalculation(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const isShown = !takes(field, 'value') && !isFromLink(field) && 'label' in field;
  const cell = { item, column: 'calculation', subject: field, book };
  const isWritten = item.cells.has('calculation') && !item.cells.has('trigger');
  // `.` only keeps what the app around the form has put there.
  const isKept = item.cells.get('calculation') === '.';
  const result =
    isWritten && !isKept
      ? tryRule(cell, (tree, context) => fitting(resultOf(translate(tree, context), item, context)))
      : undefined;
  const fragment = result instanceof Untranslatable ? undefined : result;
  if (item.cells.has('calculation'))
    book.ledger.countRule('calculations', fragment ? [[field, 'value']] : isKept ? [] : undefined);
  if (fragment ?? !isShown) for (const key of ['step', 'accept']) Reflect.deleteProperty(field, key);
  if (fragment) {
    Object.assign(field, { type: 'calculated', value: fragment.code });
    book.results.set(item, traitsOf(fragment));
    if (isShown && takes(item.type.keys, 'required') && !isYes(item.cells.get('read_only')))
      loseRule(cell, behaviour('a question that is worked out cannot be changed by hand'));
    if (item.liftedFrom)
      loseRule(cell, behaviour('a calculation over its own repeat now follows it, and is stored once'));
  } else if (!isShown && !field.value) {
    field.type = 'hidden';
    const isTriggered = item.cells.has('trigger');
    book.results.set(
      item,
      result instanceof Untranslatable ? result : isTriggered ? new Untranslatable() : { kind: 'text' },
    );
  }
  if (takes(field, 'value') && !isShown) field.display = 'hidden';
}
