/** Turns the rows of the survey sheet into fields. */
import { NEVER, type YamlMap } from '../imported.ts';
import { Untranslatable } from '../expressions.ts';
import { applyAppearance } from './appearance.ts';
import { optionsOf } from './choices.ts';
import { constrain } from './constraint.ts';
import { isSection, type OutlineItem } from './outline.ts';
import type { WorkbookIndex } from './workbook-index.ts';
import { asNumber, atom, equal, FALSE, join, not, answered, TRUE, truth } from './fragments.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate } from './translate.ts';
import { isNo, isYes } from './workbook.ts';
import { answerShape, isFromLink, isGroup, isRepeated, takes } from '../ask-type.ts';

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
  note: ['read_only'],
  hidden: ['default'],
  calculated: ['read_only'],
};

function set(field: YamlMap, key: string, value: unknown): void {
  if (value !== undefined) field[key] = value;
}

function requiredOf(item: OutlineItem, field: YamlMap, book: WorkbookIndex): true | string | undefined {
  const cell = item.cells.get('required');
  if (isNo(cell)) return undefined;
  if (isYes(cell)) return true;
  const fragment = book.withXPath(item, 'required', field, translate);
  return fragment && truth(fragment).code;
}

function setCondition(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const relevant = book.withXPath(item, 'relevant', field, translate);
  if (!relevant) return;
  const condition = truth(relevant);
  if (condition !== TRUE) field.when = condition === FALSE ? NEVER : condition.code;
  if (condition === FALSE)
    book.ledger.lose(field, `relevant \`${item.cells.get('relevant')!}\` never holds, so it stays hidden`);
  book.ledger.conditionHolders.push(condition === TRUE ? [] : [field]);
}

function setDefault({ cells, type }: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const cell = cells.get('default');
  if (!cell) return;
  if (/\$\{|^[a-z:-]+\(.*\)/.test(cell)) {
    book.ledger.lose(field, `default \`${cell}\` was left out: a default cannot be worked out`);
  } else if (answerShape(field).kind === 'date' && !/^\d{4}\D/.test(cell)) {
    book.ledger.lose(field, `default \`${cell}\` was left out: write a date as 2027-03-01`);
  } else if (type.kind === 'number' && !isFinite(Number(cell))) {
    book.ledger.lose(field, `default \`${cell}\` was left out: write a number as 1234.5`);
  } else if (type.kind === 'choices') field.default = cell.split(/\s+/);
  else field.default = type.kind === 'number' ? Number(cell) : cell;
}

/** A calculation that cannot be carried over leaves a field that later rules can still name. */
function fillCalculation(item: OutlineItem, field: YamlMap, book: WorkbookIndex): void {
  const isShown = !takes(field, 'value') && !isFromLink(field) && 'label' in field;
  const fragment = book.withXPath(item, 'calculation', field, (tree, context) => {
    const result = translate(tree, context);
    if (['choices', 'repeat', 'list'].includes(result.kind))
      throw new Untranslatable('it gives several values');
    return result;
  });
  if (fragment || !isShown) for (const key of ['step', 'accept']) Reflect.deleteProperty(field, key);
  if (fragment) {
    Object.assign(field, { type: 'calculated', value: fragment.code });
    book.results.set(item, fragment.kind);
  } else if (!isShown && !field.value) {
    field.type = 'hidden';
    book.results.set(item, 'lost');
  }
  if (takes(field, 'value') && !isShown) field.display = 'hidden';
}

function fillQuestion(item: OutlineItem, field: YamlMap, checks: YamlMap[], book: WorkbookIndex): void {
  field.label ??= item.name;
  set(field, 'required', requiredOf(item, field, book));
  if (item.type.list) field.options = optionsOf(item, field, book);
  if (item.type.hasOther) field.other = true;
  setDefault(item, field, book);
  const readOnly = item.cells.get('read_only');
  if (isYes(readOnly)) field.locked = true;
  else if (!isNo(readOnly))
    book.ledger.lose(field, `read_only \`${readOnly!}\` was left out: it cannot be a condition`);
  const check = constrain(item, field, book);
  if (check) checks.push(check);
  const required = field.required && textOf(item, 'required_message', field, book, { unpiped: true });
  if (required) field.messages = { required, ...(field.messages as YamlMap) };
  if (!field.required)
    loseColumns(item, (column) => column === 'required_message', field, book, 'no rule shows it');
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
    book.ledger.lose(field, `\`${heading.name}\` ${fate}`, heading.place);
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

function fillRepeat(item: OutlineItem, field: YamlMap, checks: YamlMap[], book: WorkbookIndex): void {
  field.label ??= item.name;
  const count = book.withXPath(item, 'repeat_count', field, (tree, context) =>
    asNumber(translate(tree, context)),
  );
  if (count?.constant) Object.assign(field, { min: Number(count.constant), max: Number(count.constant) });
  else if (count) {
    const actual = { ...atom(`count(${item.key})`, 'number'), isAnswered: true };
    const matches = equal(actual, count);
    const assert = (count.isAnswer ? join('or', not(answered(count)), matches) : matches).code;
    const message = 'Add as many as you said there are';
    checks.push(book.ledger.track({ assert, message, field: item.key }, item.place));
    const loss = 'repeat_count became a check: the person adds each entry, and their number must match';
    book.ledger.lose(field, loss);
  }
  const innerChecks: YamlMap[] = [];
  field.fields = toFields(item.children, innerChecks, book);
  if (innerChecks.length) field.checks = innerChecks;
}

function toField(item: OutlineItem, checks: YamlMap[], book: WorkbookIndex): YamlMap {
  const { key, type, cells, name } = item;
  const { type: typeName, ...typeKeys } = type.keys;
  const field: YamlMap = book.ledger.track({ key, type: item.matrixRows ? 'matrix' : typeName }, item.place);
  if (type.loss) book.ledger.lose(field, type.loss);
  if (key !== name && cells.has('name'))
    book.ledger.lose(field, `the name \`${name}\` became the key \`${key}\``);
  const isNote = takes(type.keys, 'text');
  if (!cells.has('name') && !isNote) book.ledger.lose(field, `the row has no name, so its key is \`${key}\``);
  if (type.isMetadata) book.ledger.added.questions.add(field);
  set(field, isNote ? 'text' : 'label', textOf(item, 'label', field, book, { markdown: isNote }));
  const hint = textOf(item, 'hint', field, book, { markdown: true });
  set(field, isNote && !field.text ? 'text' : 'hint', hint);
  if (isNote) field.text ??= name;
  setCondition(item, field, book);
  Object.assign(field, structuredClone(typeKeys));

  // With a `trigger`, a calculation only suggests an answer.
  const isComputed = cells.has('calculation') && !cells.has('trigger') && !isSection(item) && !isNote;
  if (isComputed || takes(type.keys, 'value')) fillCalculation(item, field, book);
  // A calculation that left an empty field was not carried over.
  if (isFromLink(field) && !isFromLink(type.keys)) book.ledger.added.questions.add(field);
  applyAppearance(item, field, book);
  if (takes(field, 'rows')) fillMatrix(item, field, book);
  else if (isRepeated(field)) fillRepeat(item, field, checks, book);
  else if (isGroup(field)) field.fields = toFields(item.children, checks, book);
  else if (isFromLink(field)) setDefault(item, field, book);
  else if (!takes(field, 'value') && !isNote) fillQuestion(item, field, checks, book);

  const read = new Set([...COMMON_COLUMNS, ...(COLUMNS[field.type as string] ?? QUESTION_COLUMNS)]);
  if (isComputed || takes(type.keys, 'value')) read.add('calculation');
  if (field.options) read.add('choice_filter');
  const isSwitchedOff = (column: string): boolean => FLAGS.has(column) && isNo(cells.get(column));
  loseColumns(item, (column) => !read.has(column) && !isSwitchedOff(column), field, book);
  return field;
}

/** Adds the checks that the fields need to `checks`, which is the form's list or a repeat's. */
export function toFields(items: OutlineItem[], checks: YamlMap[], book: WorkbookIndex): YamlMap[] {
  return items
    .filter((item) => !item.type.isMetadata || book.isMentioned(item))
    .map((item) => toField(item, checks, book));
}
