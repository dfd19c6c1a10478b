import { publicSubmission, type StoredSubmission } from '../../engine/submission.ts';
import { inChunks, openScan, type ExportJob } from './job.ts';
import { createReader } from './reading.ts';
import { absencesOf } from './rows.ts';
import { sheetsOf } from './sheets.ts';

/** One submission a line, in pieces of whole lines. Unless the job asks for more, each is exactly as stored. */
export async function* exportJsonl(job: ExportJob): AsyncGenerator<string> {
  const { versions, submissions } = await openScan(job);
  const sheets = sheetsOf(versions);
  const read = createReader(versions, job);
  const present = (stored: StoredSubmission): object => {
    const submission = publicSubmission(stored);
    if (!job.labels && !job.missing) return submission;
    const reading = read(stored);
    const missing = job.missing ? absencesOf(sheets, reading) : undefined;
    return { ...submission, answers: reading.answers, missing };
  };
  yield* inChunks(submissions, (submission) => `${JSON.stringify(present(submission))}\n`);
}
