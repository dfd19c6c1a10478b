/** The options of a choice, with its `choice_filter` worked out for each. */
import { answerShape } from '../ask-type.ts';
import { tryTranslating, Untranslatable } from '../expressions.ts';
import { behaviour, content, type YamlMap } from '../imported.ts';
import { MEDIA, type Choice } from './choice-lists.ts';
import { refuseSecondChoice, withoutChosenElsewhere } from './chosen-once.ts';
import { Faulty } from './logic/failures.ts';
import { FALSE, join, TRUE, type Fragment } from './logic/fragments.ts';
import { inRow } from './logic/tables.ts';
import type { OutlineItem } from './outline.ts';
import { asCondition, withRule } from './rules.ts';
import { loseColumns, textOf } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';

function conditionsOf(
  item: OutlineItem,
  rows: Choice[],
  field: YamlMap,
  book: WorkbookIndex,
): Fragment[] | undefined {
  return withRule({ item, column: 'choice_filter', subject: field, book }, (tree, context) => {
    const rest = withoutChosenElsewhere(tree, item, book);
    const conditions = rows.map((row) =>
      row.isFixed ? TRUE : asCondition(rest ?? tree, inRow(row, context)),
    );
    if (conditions.every((each) => each === FALSE)) throw new Faulty('no choice can pass it');
    if (answerShape(field).list === 'ranked' && conditions.some((each) => each !== TRUE && each !== FALSE))
      throw new Untranslatable('a ranking offers all of its options');
    if (!conditions.includes(TRUE))
      context.differs('a question is not shown while its filter leaves it no choice');
    if (rest) {
      context.differs('a choice that another entry has is still offered, and a check refuses it');
      refuseSecondChoice(item, field, book);
    }
    return conditions;
  });
}

/** Only a plain choice shows pictures, and the same in every language. */
function pictureOf(row: Choice, field: YamlMap, book: WorkbookIndex): string | undefined {
  const names = new Set(
    [...row.cells].filter(([column]) => /^image(::|$)/.test(column)).map(([, name]) => name),
  );
  const [name] = names;
  const { among, list } = answerShape(field);
  const canShow =
    !!name && !field.optionsFrom && !field.display && (among === 'options' || list === 'ticked');
  loseColumns(row, (column) => MEDIA.test(column) && !(column === 'image' && canShow), field, book);
  if (!canShow) return undefined;
  const lose = (cause: string, detail: string): void =>
    book.ledger.lose(field, content(cause, detail), row.place);
  if (names.size > 1) lose('a choice has its first picture in every language', `\`${name}\``);
  return tryTranslating(
    () => book.attachments.picture(name),
    (why) => lose('the picture of a choice was left out', why),
  );
}

/** `conditions` has one for each row. */
export function optionsOfRows(
  item: OutlineItem,
  rows: Choice[],
  field: YamlMap,
  book: WorkbookIndex,
  conditions?: Fragment[],
): (string | YamlMap)[] {
  const options = new Map<string, { label: unknown; image?: string | undefined; whens: Fragment[] }>();
  for (const [index, row] of rows.entries()) {
    const { value, place } = row;
    const when = conditions?.[index] ?? TRUE;
    if (!value) book.ledger.lose(field, behaviour('a choice with no name was left out'), place);
    if (!value || when === FALSE) continue;
    const label = textOf(item, 'label', field, book, { row }) ?? value;
    const option = options.get(value) ?? { label, image: pictureOf(row, field, book), whens: [] };
    if (JSON.stringify(option.label) !== JSON.stringify(label))
      book.ledger.lose(
        field,
        content('a name is in its list more than once, and keeps its first label', `\`${value}\``),
        place,
      );
    if (!option.whens.some(({ code }) => code === when.code)) option.whens.push(when);
    options.set(value, option);
  }
  return [...options].map(([value, { label, image, whens }]) => {
    const lose = (why: string): void =>
      book.ledger.lose(
        field,
        behaviour(
          'a choice_filter, or a part of one, was left out',
          `choice_filter for \`${value}\`: ${why}`,
        ),
      );
    const when = tryTranslating(() => join('or', ...whens), lose) ?? TRUE;
    if (label === value && when === TRUE && !image) return value;
    return {
      value,
      ...(label !== value && { label }),
      ...(image && { image }),
      ...(when !== TRUE && { when: when.code }),
    };
  });
}

export function optionsOf(item: OutlineItem, field: YamlMap, book: WorkbookIndex): (string | YamlMap)[] {
  const { rows } = book.lists.of(item)!;
  const conditions = conditionsOf(item, rows, field, book);
  const made = optionsOfRows(item, rows, field, book, conditions);
  if (conditions)
    book.ledger.conditionHolders.push(
      made.filter((option) => typeof option !== 'string').filter(({ when }) => when),
    );
  book.ledger.listNames.set(JSON.stringify(made), item.type.list!);
  return made;
}
