/** A submission's answers in their own shape, with only what some columns hold. */
import { isRepeat } from '../../engine/form.ts';
import { own, type Answer, type Answers } from '../../engine/submission.ts';
import { isUpload } from './columns/answers.ts';
import type { ExportColumn } from './columns/column.ts';
import { absenceIn, answerIn, entriesIn, type Entry } from './entries.ts';
import type { Plan } from './plan.ts';
import type { Absence } from './reading.ts';
import { encloses, sheetTowards } from './sheets.ts';

function withParts(answer: Answer, parts: string[]): Answer {
  if (Array.isArray(answer)) return answer.map((item) => withParts(item, parts));
  return Object.fromEntries(Object.entries(answer).filter(([part]) => parts.includes(part)));
}

export function chosenAnswers(chosen: ExportColumn[], entry: Entry): Answers {
  const { version } = entry.reading.submission;
  const answers = new Map<string, Answer>();
  for (const { sheet, source } of chosen) {
    if (!encloses(entry.sheet, sheet)) continue;
    const inner = sheet === entry.sheet ? undefined : sheetTowards(sheet, entry.sheet);
    const column = inner?.outer!.column ?? source;
    const field = column?.fields.get(version);
    const answer = field && own(entry.answers, field.key);
    // A repeat comes through its members, and a key that was no repeat in this version only by its own column.
    if (!field || answer === undefined || answers.has(field.key) || isRepeat(field) !== !!inner) continue;
    const parts = chosen.flatMap((each) =>
      each.sheet === sheet && each.source?.key === field.key ? (each.source.part ?? []) : [],
    );
    const isWhole =
      column!.part === undefined || (isUpload(field) && parts.includes('name') && parts.includes('id'));
    if (inner)
      answers.set(
        field.key,
        entriesIn(entry, inner).map((each) => chosenAnswers(chosen, each)),
      );
    else answers.set(field.key, isWhole ? answer : withParts(answer, parts));
  }
  return Object.fromEntries(answers);
}

/** Why each chosen answer of a submission's own version is absent, by its path. */
export function absencesOf({ sheets, chosen }: Plan, submission: Entry): Record<string, Absence> {
  const { version } = submission.reading.submission;
  const absences: Record<string, Absence> = {};
  for (const sheet of sheets) {
    const columns = chosen.flatMap((column) => (column.sheet === sheet ? (column.source ?? []) : []));
    for (const entry of entriesIn(submission, sheet)) {
      for (const column of columns) {
        const field = column.fields.get(version);
        if (!field || answerIn(column, entry) !== undefined) continue;
        const row = field.rows ? `.${column.part}` : '';
        absences[entry.prefix + column.key + row] = absenceIn(column, entry);
      }
    }
  }
  return absences;
}
