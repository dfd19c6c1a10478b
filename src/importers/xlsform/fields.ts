/** Turns the rows of the survey sheet into fields. */
import { isFromLink, isGroup, isRepeated, takes } from '../ask-type.ts';
import { tryTranslating } from '../expressions.ts';
import { behaviour, content, cosmetic, NEVER, type YamlMap } from '../imported.ts';
import { applyAppearance } from './appearance.ts';
import type { Placed } from './calculation-order.ts';
import { fillCalculation } from './calculations.ts';
import { optionsOf } from './choices.ts';
import { constrain } from './constraint.ts';
import { setDefault } from './defaults.ts';
import { offerEntries } from './entry-choices.ts';
import { fillFromFile } from './list-files.ts';
import { equal } from './logic/comparisons.ts';
import { asNumber } from './logic/conversions.ts';
import { answered, atom, COUNT, FALSE, join, not, TRUE, type Fragment } from './logic/fragments.ts';
import { fitting, translate } from './logic/translate.ts';
import { isComputed, repeatsAround, sectionsAround, type OutlineItem } from './outline.ts';
import { blockWhileShown, requireAnswer, requiredOf } from './required.ts';
import { asCondition, loseRule, withRule } from './rules.ts';
import { loseColumns, textOf } from './texts.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { isNo, isYes } from './workbook.ts';
import { isSuggested } from './worked-out-defaults.ts';

const COMMON_COLUMNS = ['type', 'name', 'label', 'hint', 'relevant', 'appearance', 'parameters', 'disabled'];
const QUESTION_COLUMNS = [
  'required',
  'required_message',
  'constraint',
  'constraint_message',
  'default',
  'read_only',
  'rows',
];
const FLAGS = new Set(['required', 'read_only']);
/** The further columns that a type reads, where they are not those of a question. */
const COLUMNS: Record<string, string[]> = {
  group: [],
  matrix: [],
  repeat: ['repeat_count'],
  note: ['read_only', 'required', 'required_message'],
  hidden: ['default'],
  calculated: ['read_only'],
};

function set(field: YamlMap, key: string, value: unknown): void {
  if (value !== undefined) field[key] = value;
}

/** A group's is read once, and may be stated by several fields. */
function conditionOf(item: OutlineItem, subject: YamlMap, book: WorkbookIndex): Fragment {
  if (!book.conditions.has(item)) {
    const cell = { item, column: 'relevant', subject, book };
    const condition = withRule(cell, asCondition);
    const holders: YamlMap[] = [];
    book.conditions.set(item, { condition, holders });
    if (condition === FALSE)
      loseRule(cell, behaviour('a condition never holds, so its question stays hidden'));
    else if (condition) book.ledger.conditionHolders.push(holders);
  }
  return book.conditions.get(item)!.condition ?? TRUE;
}

/** `rows` are those whose conditions the field states. */
function setCondition(rows: OutlineItem[], field: YamlMap, book: WorkbookIndex): void {
  const conditions = rows.map((row) => conditionOf(row, field, book));
  const condition = tryTranslating(
    () => join('and', ...conditions),
    (why) =>
      book.ledger.lose(
        field,
        behaviour(
          'a condition was left out, so its question always shows',
          `relevant, with that of its group: ${why}`,
        ),
      ),
  );
  if (!condition || condition === TRUE) return;
  field.when = condition === FALSE ? NEVER : condition.code;
  book.ledger.added.conditions.add(field);
  for (const [at, row] of rows.entries())
    if (conditions[at] !== TRUE && condition !== FALSE) book.conditions.get(row)!.holders.push(field);
}

function fillQuestion(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  field.label ??= item.name;
  requireAnswer(item, field, book);
  const list = book.lists.of(item);
  if (list?.isInFile) fillFromFile(item, field, book);
  else if (list) field.options = optionsOf(item, field, book);
  else if (item.type.entriesOf) offerEntries(item, field, book);
  if (item.type.hasOther) field.other = true;
  setDefault(item, field, book);
  const readOnly = item.cells.get('read_only');
  if (isYes(readOnly)) field.locked = true;
  else if (!isNo(readOnly))
    book.ledger.lose(
      field,
      behaviour('a condition for `read_only` was left out', `read_only \`${readOnly!}\``),
    );
  book.lastSteps.push(() => constrain(item, field, book));
}

function fillMatrix(group: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const rows = group.matrixRows!;
  const first = rows[0]!;
  const heading = group.children.find((child) => !rows.includes(child));
  const caption = heading && textOf(heading, 'label', field, book);
  const freeKey = ['label', 'hint'].find((key) => !field[key]);
  if (freeKey) set(field, freeKey, caption);
  if (heading) {
    const fate = freeKey
      ? 'became the heading of a matrix'
      : 'was left out: its matrix has a label and a hint';
    book.ledger.lose(
      field,
      content(`the first row of a table ${fate}`, `\`${heading.name}\``),
      heading.place,
    );
  }
  book.ledger.questionCounts.set(field, rows.length);
  field.label ??= group.name;
  set(field, 'required', requiredOf(first, field, book));
  field.rows = rows.map((row) => ({
    value: row.name,
    label: textOf(row, 'label', field, book) ?? row.name,
  }));
  field.columns = optionsOf(first, field, book);
}

function fillRepeat(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  field.label ??= item.name;
  const cell = { item, column: 'repeat_count', subject: field, book };
  const rule = withRule(cell, (tree, context) => {
    const count = asNumber(translate(tree, context));
    const matches = equal({ ...atom(`count(${item.key})`, 'number'), ...COUNT }, count);
    return count.constant ? Number(count.constant) : fitting(join('or', not(answered(count)), matches));
  });
  if (typeof rule === 'number') Object.assign(field, { min: rule, max: rule });
  else if (rule) {
    const check = { assert: rule.code, message: 'Add as many as you said there are', field: item.key };
    book.levelOf(repeatsAround(item).at(-1)).checks.push(book.ledger.track(check, item.place));
    loseRule(
      cell,
      behaviour('repeat_count became a check: the person adds each entry, and their number must match'),
    );
  }
}

function loseUnreadColumns(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const read = new Set([...COMMON_COLUMNS, ...(COLUMNS[field.type as string] ?? QUESTION_COLUMNS)]);
  if ((isComputed(item) || isSuggested(item)) && !item.cells.has('trigger')) read.add('calculation');
  if (field.value && item.cells.has('default')) {
    read.add('default');
    book.ledger.lose(field, cosmetic('a default that its calculation replaces was left out'));
  }
  if (field.options ?? field.optionsFrom ?? item.type.entriesOf) read.add('choice_filter');
  const isSwitchedOff = (column: string): boolean => FLAGS.has(column) && isNo(item.cells.get(column));
  loseColumns(item, (column) => !read.has(column) && !isSwitchedOff(column), field, book);
}

/** A section is left without its members. */
function toField({ item, guards, isOpen, isMoved, isExempt }: Placed, book: WorkbookIndex): YamlMap {
  const { key, type, cells, name } = item;
  const { type: typeName, ...typeKeys } = type.keys;
  const field: YamlMap = book.ledger.track({ key, type: item.matrixRows ? 'matrix' : typeName }, item.place);
  if (type.loss) book.ledger.lose(field, type.loss);
  if (isMoved)
    book.ledger.lose(
      field,
      behaviour('a question or group has moved, since a condition must follow what it names'),
    );
  if (isExempt)
    book.ledger.lose(
      field,
      behaviour('a value that its own group tests is kept even when that is not relevant'),
    );
  if (key !== name && cells.has('name'))
    book.ledger.lose(field, content('a name cannot be a key as it is', `\`${name}\` became \`${key}\``));
  const isNote = takes(type.keys, 'text') && !isComputed(item);
  if (!cells.has('name') && !isNote)
    book.ledger.lose(field, content('a row has no name', `its key is \`${key}\``));
  if (type.isMetadata) book.ledger.added.questions.add(field);
  set(field, isNote ? 'text' : 'label', textOf(item, 'label', field, book, { markdown: isNote }));
  const hint = textOf(item, 'hint', field, book, { markdown: true });
  set(field, isNote && !field.text ? 'text' : 'hint', hint);
  if (isNote) field.text ??= name;
  if (isOpen) conditionOf(item, field, book);
  else setCondition([...guards, item], field, book);
  Object.assign(field, structuredClone(typeKeys));

  if (isComputed(item)) fillCalculation(item, field, book);
  // Neither a calculation that left an empty field nor a note that shows one counts as a question.
  if ((isFromLink(field) && !isFromLink(type.keys)) || takes(type.keys, 'text'))
    book.ledger.added.questions.add(field);
  applyAppearance(item, field, book.ledger);
  if (takes(field, 'rows')) fillMatrix(item, field, book);
  else if (isRepeated(field)) fillRepeat(item, field, book);
  else if (isFromLink(field)) setDefault(item, field, book);
  else if (takes(field, 'text')) {
    field.text ??= field.label ?? name;
    if (!isNo(cells.get('required'))) blockWhileShown(item, field, book);
  } else if (!takes(field, 'value') && !isGroup(field)) fillQuestion(item, field, book);
  loseUnreadColumns(item, field, book);
  book.fields.set(item, field);
  return field;
}

/** A group that cannot keep its condition would show its heading to everyone, so that becomes a note. */
function headingOf({ item }: Placed, group: YamlMap, book: WorkbookIndex): YamlMap[] {
  const { label, hint } = group;
  const rows = [...sectionsAround(item), item].filter((row) => book.conditions.get(row)?.condition);
  if (rows.length === 0 || !(label ?? hint)) return [];
  const note = book.ledger.track({ type: 'note', label, text: hint }, item.place);
  delete group.label;
  delete group.hint;
  setCondition(rows, note, book);
  book.ledger.lose(
    note,
    cosmetic('a group holds a calculation from outside it, so its heading became a note'),
  );
  return [note];
}

/** Adds the rows' fields to `fields`, and their checks to those of their level. */
export function addFields(members: Placed[], fields: YamlMap[], book: WorkbookIndex): void {
  for (const placed of members) {
    const { item } = placed;
    if (item.type.isMetadata && !book.isMentioned(item)) continue;
    const field = toField(placed, book);
    fields.push(...book.parts.splice(0), field, ...book.followers.splice(0));
    if (isRepeated(field)) Object.assign(field, book.levelOf(item));
    else if (isGroup(field)) field.fields = placed.isOpen ? headingOf(placed, field, book) : [];
    else continue;
    addFields(placed.members, field.fields as YamlMap[], book);
    // All that it held has moved to where it can be worked out.
    if (isGroup(field) && item.children.length > 0 && (field.fields as YamlMap[]).length === 0) {
      fields.pop();
      book.ledger.moveCondition(field, []);
    }
  }
}
