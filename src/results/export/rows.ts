import { own, type Answer, type Answers } from '../../engine/submission.ts';
import { ABSENCES, changedMeanwhile, type Absence, type ExportedSubmission } from './reading.ts';
import type { Column, Sheet } from './sheets.ts';

export type Cell = string | number | boolean | undefined;

/** What one row of a sheet is about: a submission, or an entry of a repeat. */
export interface RowSource {
  answers: Answers;
  /** Empty, or such as `guests[1].`. */
  prefix: string;
  /** Of each entry on the way here, from 1. */
  numbers: number[];
}

export interface RowStyle {
  missing: boolean;
  /** What stands for a repeat on the sheet around it. */
  repeats: 'json' | 'count';
}

const LOOKS_LIKE_MARK = new RegExp(String.raw`^\\*\[(?:${Object.keys(ABSENCES).join('|')})\]$`, 'i');

export function markOf(absence: string): string {
  return `[${absence}]`;
}

function rowSourcesOf({ outer }: Sheet, version: string, answers: Answers): RowSource[] {
  if (!outer) return [{ answers, prefix: '', numbers: [] }];
  const { key, fields } = outer.column;
  if (!fields.get(version)?.fields) return [];
  return rowSourcesOf(outer.sheet, version, answers).flatMap((around) =>
    ((own(around.answers, key) ?? []) as Answers[]).map((inner, index) => ({
      answers: inner,
      prefix: `${around.prefix}${key}[${index}].`,
      numbers: [...around.numbers, index + 1],
    })),
  );
}

function answerIn({ key, part, fields }: Column, version: string, answers: Answers): Answer | undefined {
  const answer = fields.has(version) ? own(answers, key) : undefined;
  if (answer === undefined || part === undefined) return answer;
  return Array.isArray(answer)
    ? answer.map((file) => (file as Answers)[part]!)
    : own(answer as Answers, part);
}

function absenceIn(column: Column, reading: ExportedSubmission, { prefix }: RowSource): Absence {
  return column.fields.has(reading.submission.version)
    ? reading.absence(prefix + column.key)
    : 'not in this version';
}

export function joinList(items: string[]): string {
  return items.map((item) => item.replace(/[\\;]/g, '\\$&')).join('; ');
}

function toCell(answer: Answer, { repeats }: RowStyle): Cell {
  if (typeof answer !== 'object') return answer;
  if (!Array.isArray(answer)) return JSON.stringify(answer);
  if (answer.every((item) => typeof item === 'string')) return joinList(answer);
  return repeats === 'count' ? answer.length : JSON.stringify(answer);
}

/** One submission's rows on a sheet. */
export function rowsOf(sheet: Sheet, reading: ExportedSubmission, style: RowStyle): Cell[][] {
  const { submission, answers } = reading;
  // With no column to say so, the row would pass for complete.
  if ((submission.outcome ?? 'complete') !== 'complete' && !sheet.life.some(({ key }) => key === 'outcome'))
    throw changedMeanwhile();
  return rowSourcesOf(sheet, submission.version, answers).map((entry) => {
    const row: Cell[] =
      sheet.path.length > 0 ? [submission.id, ...entry.numbers] : sheet.meta.map((key) => submission[key]);
    for (const { cell } of sheet.life) row.push(cell(submission, reading.reason));
    for (const column of sheet.columns) {
      const answer = answerIn(column, submission.version, entry.answers);
      const cell = answer === undefined ? answer : toCell(answer, style);
      if (!style.missing) row.push(cell);
      else if (cell === undefined) row.push(markOf(absenceIn(column, reading, entry)));
      // Someone may type a mark as their answer.
      else row.push(typeof cell === 'string' && LOOKS_LIKE_MARK.test(cell) ? `\\${cell}` : cell);
    }
    return row;
  });
}

/** Why each answer of a submission's own version is absent, by its path. */
export function absencesOf(sheets: Sheet[], reading: ExportedSubmission): Record<string, Absence> {
  const { version, answers } = reading.submission;
  const absences: Record<string, Absence> = {};
  for (const sheet of sheets) {
    for (const entry of rowSourcesOf(sheet, version, answers)) {
      for (const column of sheet.columns) {
        const field = column.fields.get(version);
        if (!field || answerIn(column, version, entry.answers) !== undefined) continue;
        const row = field.rows ? `.${column.part}` : '';
        absences[entry.prefix + column.key + row] = absenceIn(column, reading, entry);
      }
    }
  }
  return absences;
}
