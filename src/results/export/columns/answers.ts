/** The columns that hold answers, in the order of the form. Each repeat's follow its own. */
import { everyField, groupMembers, type Definition, type Field } from '../../../engine/form.ts';
import { listOf } from '../../../engine/input.ts';
import type { Messages } from '../../../engine/localised-form.ts';
import { own, type Answer, type FileReference } from '../../../engine/submission.ts';
import { shapeOf, traitsOf } from '../../../fields/types.ts';
import { localise } from '../../../i18n/localise.ts';
import { joinList, type Cell } from '../cells.ts';
import { absenceIn, answerIn, type Entry } from '../entries.ts';
import { labelAnswer } from '../labels.ts';
import { latestField, type Column, type Sheet } from '../sheets.ts';
import { pathOn, plainLabel, repeatsAround, type ExportColumn, type Scale, type Style } from './column.ts';
import { meaningOf } from './meaning.ts';
import { changedScales } from './scales.ts';
import { wallCell } from './times.ts';
import { isSpread, narrowed, wideColumns } from './wide.ts';

interface Setting {
  sheets: Sheet[];
  style: Style;
  messages: Messages;
  /** The groups around each field, innermost first. */
  groups: Map<Field, Field[]>;
  scales: Map<string, Scale[]>;
}

export function isUpload(field: Field): boolean {
  const shape = shapeOf(field);
  return (shape?.item ?? shape)?.kind === 'file';
}

export function repeatLabel({ outer }: Sheet): string | undefined {
  return outer && (plainLabel(latestField(outer.column).label) || outer.column.key);
}

function titleOf(column: Column): string {
  const field = latestField(column);
  const label = plainLabel(field.label) || field.key;
  if (isUpload(field)) return column.part === 'name' ? label : `${label}: ${column.part}`;
  const row = traitsOf(field)
    .columns?.(field)
    .find(({ value }) => value === column.part);
  return row ? `${label}: ${plainLabel(row.label ?? row.value)}` : label;
}

function toCell(answer: Answer, countsRepeats: boolean): Cell {
  if (typeof answer !== 'object') return answer;
  if (!Array.isArray(answer)) return JSON.stringify(answer);
  if (answer.every((item) => typeof item === 'string')) return joinList(answer);
  return countsRepeats ? answer.length : JSON.stringify(answer);
}

function cellReader(column: Column, name: string, isDate: boolean, style: Style): (entry: Entry) => Cell {
  const { labels, isWorkbook, isTyped, headings, fileCell } = style;
  // With its repeats as JSON, a program's only file loses nothing.
  const countsRepeats = !!isWorkbook || !!isTyped || headings === 'labels';
  return (entry) => {
    const answer = answerIn(column, entry);
    if (answer === undefined) return undefined;
    const { submission, localised } = entry.reading;
    const field = column.fields.get(submission.version)!;
    if (isDate) return wallCell(answer as string, style);
    if (fileCell && column.part === 'name' && isUpload(field))
      return fileCell(name, listOf(own(entry.answers, column.key)) as FileReference[], entry);
    return toCell(labels ? labelAnswer(field, answer, localised.messages, entry) : answer, countsRepeats);
  };
}

function answerColumn(sheet: Sheet, column: Column, { style, messages, groups }: Setting): ExportColumn {
  const { key, part } = column;
  const field = latestField(column);
  const question = pathOn(sheet, key);
  const path = part === undefined ? question : `${question}.${part}`;
  const around = [...column.fields.values()].flatMap((each) => groups.get(each) ?? []);
  const meaning = meaningOf(column, messages);
  return {
    name: sheet.outer ? path : column.name,
    ownName: column.name,
    within: [
      ...new Set([path, question, ...around.map((group) => pathOn(sheet, group.key))]),
      ...repeatsAround(sheet),
    ],
    title: titleOf(column),
    context: plainLabel(around[0]?.label) || repeatLabel(sheet),
    sheet,
    role: 'answer',
    rarity: style.headings === 'labels' && part === 'id' && isUpload(field) ? 'named' : undefined,
    meaning,
    source: column,
    cell: cellReader(column, question, meaning.kind === 'date' || meaning.kind === 'datetime', style),
    absence: (entry) => absenceIn(column, entry),
  };
}

function numberColumn(sheet: Sheet): ExportColumn {
  return {
    name: `${sheet.name}#`,
    within: repeatsAround(sheet),
    title: `${repeatLabel(sheet)} #`,
    sheet,
    role: 'number',
    meaning: { kind: 'number', level: 'ordinal' },
    cell: ({ numbers }) => numbers.at(-1),
  };
}

/** The question's name still chooses it. */
function onScale(column: ExportColumn, scale: Scale): ExportColumn {
  return {
    ...column,
    name: column.name + scale.suffix,
    ownName: column.ownName! + scale.suffix,
    within: [column.name, ...column.within],
    title: `${column.title} [${scale.label}]`,
    scale,
  };
}

function tableColumns(sheet: Sheet, column: Column, isRepeat: boolean, setting: Setting): ExportColumn[] {
  const { style, messages } = setting;
  const whole = style.wide ? narrowed(column, (field) => !isSpread(field)) : column;
  return [
    ...(whole.fields.size > 0 ? [answerColumn(sheet, isRepeat ? column : whole, setting)] : []),
    ...(style.wide ? wideColumns(answerColumn(sheet, column, setting), style, messages) : []),
  ];
}

/** A plain export has one column for each key, whatever its scales, since programs rely on that. */
function scaledColumns(sheet: Sheet, column: Column, setting: Setting): ExportColumn[] {
  const { wide, headings } = setting.style;
  const scales = setting.scales.get(pathOn(sheet, column.key));
  if (!scales || !(wide || headings === 'labels'))
    return tableColumns(sheet, column, false, setting).map((each) => ({ ...each, pools: scales }));
  return scales.flatMap((scale) => {
    const fields = new Map([...column.fields].filter(([version]) => scale.versions.includes(version)));
    if (fields.size === 0) return [];
    return tableColumns(sheet, { ...column, fields }, false, setting).map((each) => onScale(each, scale));
  });
}

function columnsOn(sheet: Sheet, setting: Setting): ExportColumn[] {
  return sheet.columns.flatMap((column) => {
    const inner = setting.sheets.find(({ outer }) => outer?.column === column);
    if (!inner) return scaledColumns(sheet, column, setting);
    return [...tableColumns(sheet, column, true, setting), numberColumn(inner), ...columnsOn(inner, setting)];
  });
}

export function answerColumns(versions: Definition[], sheets: Sheet[], style: Style): ExportColumn[] {
  const forms = versions.map((definition) => localise(definition, style.locale));
  const groups = new Map<Field, Field[]>();
  for (const field of forms.flatMap(({ form }) => everyField(form.pages)))
    for (const member of groupMembers(field) ?? []) groups.set(member, [field, ...(groups.get(field) ?? [])]);
  const scales = changedScales(versions, style.locale);
  return forms[0]
    ? columnsOn(sheets[0]!, { sheets, style, messages: forms[0].messages, groups, scales })
    : [];
}
