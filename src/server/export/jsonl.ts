import type { Submission } from '../../engine/submission.ts';
import { openScan, type Job } from './job.ts';
import { createReader } from './reading.ts';
import { absencesOf } from './rows.ts';
import { sheetsOf } from './sheets.ts';

/** One submission a line, in pieces of whole lines. Unless the job asks for more, each is exactly as stored. */
export async function* exportJsonl(job: Job): AsyncGenerator<string> {
  const { versions, batches } = await openScan(job);
  const sheets = sheetsOf(versions);
  const read = createReader(versions, job);
  const present = (submission: Submission): object => {
    if (!job.labels && !job.missing) return submission;
    const reading = read(submission);
    return {
      ...submission,
      answers: reading.answers,
      missing: job.missing ? absencesOf(sheets, reading) : undefined,
    };
  };
  for await (const batch of batches) {
    yield batch.map((submission) => `${JSON.stringify(present(submission))}\n`).join('');
  }
}
