import { isTurnedAway, publicSubmission, type StoredSubmission } from '../../engine/submission.ts';
import { inChunks, openScan, type ExportJob, type ExportRow } from './job.ts';
import { createReader } from './reading.ts';
import { absencesOf } from './rows.ts';
import { sheetsOf } from './sheets.ts';

function isSubmission(row: ExportRow): row is StoredSubmission {
  return row.page === undefined;
}

function lineOf(row: ExportRow): object {
  if (isSubmission(row)) return publicSubmission(row);
  const { id, form, version, startedAt, updatedAt, channel, locale, page, answers } = row;
  return { id, form, version, startedAt, updatedAt, channel, locale, page, answers };
}

/** One submission a line, in pieces of whole lines. Unless the job asks for more, each is exactly as stored. */
export async function* exportJsonl(job: ExportJob): AsyncGenerator<string> {
  const { versions, submissions } = await openScan(job);
  const sheets = sheetsOf(versions);
  const read = createReader(versions, job);
  const present = (stored: ExportRow): object => {
    const submission = lineOf(stored);
    if (!job.labels && !job.missing && !isTurnedAway(stored.outcome)) return submission;
    const reading = read(stored);
    const missing = job.missing ? absencesOf(sheets, reading) : undefined;
    return { ...submission, reason: reading.reason, answers: reading.answers, missing };
  };
  yield* inChunks(submissions, (submission) => `${JSON.stringify(present(submission))}\n`);
}
