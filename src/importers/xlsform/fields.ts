/** Turns the rows of the survey sheet into fields. */
import { NEVER, type DraftMap } from '../draft.ts';
import { applyAppearance } from './appearance.ts';
import { optionsOf } from './choices.ts';
import { constrain } from './constraint.ts';
import { isSection, type Item } from './outline.ts';
import type { Source } from './source.ts';
import { asNumber, atom, equal, FALSE, join, not, answered, TRUE, truth, type Term } from './terms.ts';
import { loseColumns, textOf } from './texts.ts';
import { translate } from './translate.ts';
import { isNo, isYes } from './workbook.ts';
import { Untranslatable } from './xpath.ts';

const COMMON = ['type', 'name', 'label', 'hint', 'relevant', 'appearance', 'parameters', 'disabled'];
const ASKED = [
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

function set(field: DraftMap, key: string, value: unknown): void {
  if (value !== undefined) field[key] = value;
}

function termIn(item: Item, column: string, field: DraftMap, source: Source): Term | undefined {
  return source.withXPath(item, column, field, translate);
}

function requiredOf(item: Item, field: DraftMap, source: Source): true | string | undefined {
  const cell = item.cells.get('required');
  if (isNo(cell)) return undefined;
  if (isYes(cell)) return true;
  const term = termIn(item, 'required', field, source);
  return term && truth(term).code;
}

function setCondition(item: Item, field: DraftMap, source: Source): void {
  const relevant = termIn(item, 'relevant', field, source);
  if (!relevant) return;
  const condition = truth(relevant);
  if (condition !== TRUE) field.when = condition === FALSE ? NEVER : condition.code;
  if (condition === FALSE)
    source.ledger.lose(field, `relevant \`${item.cells.get('relevant')!}\` never holds, so it stays hidden`);
  source.ledger.spread.push(condition === TRUE ? [] : [field]);
}

function setDefault({ cells, type }: Item, field: DraftMap, source: Source): void {
  const cell = cells.get('default');
  if (!cell) return;
  if (/\$\{|^[a-z:-]+\(.*\)/.test(cell)) {
    source.ledger.lose(field, `default \`${cell}\` was left out: a default cannot be worked out`);
  } else if (field.type === 'date' && !/^\d{4}\D/.test(cell)) {
    source.ledger.lose(field, `default \`${cell}\` was left out: write a date as 2027-03-01`);
  } else if (type.kind === 'number' && !isFinite(Number(cell))) {
    source.ledger.lose(field, `default \`${cell}\` was left out: write a number as 1234.5`);
  } else if (type.kind === 'choices') field.default = cell.split(/\s+/);
  else field.default = type.kind === 'number' ? Number(cell) : cell;
}

/** A calculation that cannot be carried over leaves a field that later rules can still name. */
function calculate(item: Item, field: DraftMap, source: Source): void {
  const isShown = field.type !== 'calculated' && field.type !== 'hidden' && 'label' in field;
  const term = source.withXPath(item, 'calculation', field, (tree, names) => {
    const result = translate(tree, names);
    if (['choices', 'repeat', 'list'].includes(result.kind))
      throw new Untranslatable('it gives several values');
    return result;
  });
  if (term || !isShown) for (const key of ['step', 'accept']) Reflect.deleteProperty(field, key);
  if (term) {
    Object.assign(field, { type: 'calculated', value: term.code });
    source.results.set(item, term.kind);
  } else if (!isShown && !field.value) {
    field.type = 'hidden';
    source.results.set(item, 'lost');
  }
  if (field.type === 'calculated' && !isShown) field.display = 'hidden';
}

function ask(item: Item, field: DraftMap, checks: DraftMap[], source: Source): void {
  field.label ??= item.name;
  set(field, 'required', requiredOf(item, field, source));
  if (item.type.list) field.options = optionsOf(item, field, source);
  if (item.type.hasOther) field.other = true;
  setDefault(item, field, source);
  const readOnly = item.cells.get('read_only');
  if (isYes(readOnly)) field.locked = true;
  else if (!isNo(readOnly))
    source.ledger.lose(field, `read_only \`${readOnly!}\` was left out: it cannot be a condition`);
  const check = constrain(item, field, source);
  if (check) checks.push(check);
  const required = field.required && textOf(item, 'required_message', field, source, { unpiped: true });
  if (required) field.messages = { required, ...(field.messages as DraftMap) };
  if (!field.required)
    loseColumns(item, (column) => column === 'required_message', field, source, 'no rule shows it');
}

function fillMatrix(group: Item, field: DraftMap, source: Source): void {
  const rows = group.matrixRows!;
  const [first, heading] = [rows[0]!, group.children.find((child) => !rows.includes(child))];
  const caption = heading && textOf(heading, 'label', field, source);
  const room = ['label', 'hint'].find((key) => !field[key]);
  if (room) set(field, room, caption);
  if (heading) {
    const fate = room ? 'became the heading of a matrix' : 'was left out: its matrix has a label and a hint';
    source.ledger.lose(field, `\`${heading.name}\` ${fate}`, { place: heading.place });
  }
  source.ledger.worth.set(field, rows.length);
  field.label ??= group.name;
  set(field, 'required', requiredOf(first, field, source));
  field.rows = rows.map((row) => ({
    value: row.name,
    label: textOf(row, 'label', field, source) ?? row.name,
  }));
  field.columns = optionsOf(first, field, source);
}

function fillRepeat(item: Item, field: DraftMap, checks: DraftMap[], source: Source): void {
  field.label ??= item.name;
  const count = source.withXPath(item, 'repeat_count', field, (tree, names) =>
    asNumber(translate(tree, names)),
  );
  if (count?.constant) Object.assign(field, { min: Number(count.constant), max: Number(count.constant) });
  else if (count) {
    const actual = { ...atom(`count(${item.key})`, 'number'), isAnswered: true };
    const assert = (
      count.isAnswer ? join('or', not(answered(count)), equal(actual, count)) : equal(actual, count)
    ).code;
    const message = 'Add as many as you said there are';
    checks.push(source.ledger.track({ assert, message, field: item.key }, item.place));
    source.ledger.lose(
      field,
      'repeat_count became a check: the person adds each entry, and their number must match',
    );
  }
  const own: DraftMap[] = [];
  field.fields = fieldsOf(item.children, own, source);
  if (own.length) field.checks = own;
}

function fieldOf(item: Item, checks: DraftMap[], source: Source): DraftMap {
  const { key, type, cells, name } = item;
  const { type: typeName, ...own } = type.keys;
  const field: DraftMap = source.ledger.track(
    { key, type: item.matrixRows ? 'matrix' : typeName },
    item.place,
  );
  if (type.loss) source.ledger.lose(field, type.loss);
  if (key !== name && cells.has('name'))
    source.ledger.lose(field, `the name \`${name}\` became the key \`${key}\``);
  const isNote = typeName === 'note';
  if (!cells.has('name') && !isNote)
    source.ledger.lose(field, `the row has no name, so its key is \`${key}\``);
  if (type.isMetadata) source.ledger.added.questions.add(field);
  set(field, isNote ? 'text' : 'label', textOf(item, 'label', field, source, { markdown: isNote }));
  const hint = textOf(item, 'hint', field, source, { markdown: true });
  set(field, isNote && !field.text ? 'text' : 'hint', hint);
  if (isNote) field.text ??= name;
  setCondition(item, field, source);
  Object.assign(field, structuredClone(own));

  // With a `trigger`, a calculation only suggests an answer.
  const isComputed = cells.has('calculation') && !cells.has('trigger') && !isSection(item) && !isNote;
  if (isComputed || typeName === 'calculated') calculate(item, field, source);
  // A calculation that left an empty field was not carried over.
  if (field.type === 'hidden' && typeName !== 'hidden') source.ledger.added.questions.add(field);
  applyAppearance(item, field, source);
  if (field.type === 'matrix') fillMatrix(item, field, source);
  else if (field.type === 'repeat') fillRepeat(item, field, checks, source);
  else if (field.type === 'group') field.fields = fieldsOf(item.children, checks, source);
  else if (field.type === 'hidden') setDefault(item, field, source);
  else if (field.type !== 'calculated' && !isNote) ask(item, field, checks, source);

  const read = new Set([...COMMON, ...(COLUMNS[field.type as string] ?? ASKED)]);
  if (isComputed || typeName === 'calculated') read.add('calculation');
  if (field.options) read.add('choice_filter');
  loseColumns(
    item,
    (column) => !read.has(column) && !(FLAGS.has(column) && isNo(cells.get(column))),
    field,
    source,
  );
  return field;
}

/** `checks` gathers those of the level: the form's, or a repeat's. */
export function fieldsOf(items: Item[], checks: DraftMap[], source: Source): DraftMap[] {
  return items
    .filter((item) => !item.type.isMetadata || source.isMentioned(item))
    .map((item) => fieldOf(item, checks, source));
}
