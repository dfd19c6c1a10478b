import { own, type Answer, type Answers } from '../../engine/submission.ts';
import { absenceOf, type Absence, type ExportedSubmission } from './reading.ts';
import type { Column, Sheet } from './sheets.ts';

/** What one row of a sheet is about: a submission, or an entry of a repeat. */
export interface Entry {
  reading: ExportedSubmission;
  sheet: Sheet;
  answers: Answers;
  /** Empty, or such as `guests[1].`. */
  prefix: string;
  /** Of each entry on the way here, from 1. */
  numbers: number[];
  /** The submission or the entry that holds it. */
  host?: Entry;
}

export function entryOf(reading: ExportedSubmission, sheet: Sheet): Entry {
  return { reading, sheet, answers: reading.submission.answers, prefix: '', numbers: [] };
}

/** The entries of a sheet that lie within one of a sheet around it. */
export function entriesIn(start: Entry, sheet: Sheet): Entry[] {
  if (sheet === start.sheet) return [start];
  const { sheet: around, column } = sheet.outer!;
  const { reading } = start;
  if (!column.fields.get(reading.submission.version)?.fields) return [];
  return entriesIn(start, around).flatMap((host) =>
    ((own(host.answers, column.key) ?? []) as Answers[]).map((answers, index) => ({
      reading,
      sheet,
      answers,
      prefix: `${host.prefix}${column.key}[${index}].`,
      numbers: [...host.numbers, index + 1],
      host,
    })),
  );
}

/** The entry itself, or the one on this sheet that holds it. */
export function hostOn(sheet: Sheet, entry: Entry): Entry {
  return entry.sheet === sheet ? entry : hostOn(sheet, entry.host!);
}

export function answerIn({ key, part, fields }: Column, { reading, answers }: Entry): Answer | undefined {
  const answer = fields.has(reading.submission.version) ? own(answers, key) : undefined;
  if (answer === undefined || part === undefined) return answer;
  return Array.isArray(answer)
    ? answer.map((file) => (file as Answers)[part]!)
    : own(answer as Answers, part);
}

export function absenceIn({ key, fields }: Column, { reading, prefix }: Entry): Absence {
  return fields.has(reading.submission.version)
    ? absenceOf(reading.slot(prefix + key))
    : 'not in this version';
}
