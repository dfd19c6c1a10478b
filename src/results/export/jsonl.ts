import { fieldsOf } from '../../engine/form.ts';
import { isTurnedAway, publicSubmission, type StoredSubmission } from '../../engine/submission.ts';
import { onceEach } from '../../engine/once-each.ts';
import { absencesOf, chosenAnswers } from './chosen-answers.ts';
import type { ExportColumn } from './columns/column.ts';
import { entryOf, type Entry } from './entries.ts';
import { inChunks, openScan, type ExportJob, type ExportRow } from './job.ts';
import { labelAnswers } from './labels.ts';
import { planExport } from './plan.ts';
import { createReader } from './reading.ts';
import { pooledCheck } from './warnings.ts';

const topLevel = onceEach(fieldsOf<string>);

function isSubmission(row: ExportRow): row is StoredSubmission {
  return row.page === undefined;
}

function lineOf({ extras, ...row }: ExportRow): object {
  if (isSubmission(row)) return publicSubmission(row);
  const { id, form, version, startedAt, updatedAt, channel, locale, page, answers } = row;
  return { id, form, version, startedAt, updatedAt, channel, locale, page, answers };
}

/** What these columns say about the response itself. JSON needs no prefix for a key, and no list as text. */
function factsOf(columns: ExportColumn[], entry: Entry): object {
  const { order, extras } = entry.reading.submission;
  const facts = columns.map(({ name, cell }): [string, unknown] => {
    const key = name.replace(/^_/, '');
    return [key, key === 'order' ? order : key === 'notes' ? (extras?.notes ?? []) : cell(entry)];
  });
  return Object.fromEntries(facts);
}

/** One submission a line, in pieces of whole lines. Unless the job asks for more, each is exactly as stored. */
export async function* exportJsonl(job: ExportJob): AsyncGenerator<string> {
  const { versions, submissions } = await openScan(job);
  const plan = await planExport({ ...job, headings: 'keys', wide: false }, versions);
  const { sheets, chosen } = plan;
  const areNamed = job.columns !== undefined;
  const facts = chosen.filter(({ source, sheet, rarity, about }) =>
    areNamed ? !source && !sheet.outer : rarity === 'meta' && !about,
  );
  const reader = createReader(versions, job);
  const checkPooled = pooledCheck(job, chosen);
  const present = (stored: ExportRow): object => {
    checkPooled(stored);
    if (!job.labels && !job.missing && !job.meta && !areNamed && !isTurnedAway(stored.outcome))
      return lineOf(stored);
    // A whole line always says its outcome.
    const entry = areNamed ? plan.read(stored) : entryOf(reader(stored), sheets[0]);
    const { localised, reason } = entry.reading;
    const given = areNamed ? chosenAnswers(chosen, entry) : stored.answers;
    return {
      ...(areNamed ? {} : { ...lineOf(stored), reason }),
      ...factsOf(facts, entry),
      answers: job.labels ? labelAnswers(topLevel(localised.form), given, localised.messages, entry) : given,
      missing: job.missing ? absencesOf(plan, entry) : undefined,
    };
  };
  yield* inChunks(submissions, (submission) => `${JSON.stringify(present(submission))}\n`);
}
