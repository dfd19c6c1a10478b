import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Definition } from '../../engine/form.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import { matchLocale } from '../../i18n/match.ts';
import { isNarrowed, type Filter } from '../filter.ts';
import { knownOutcomes } from '../outcomes.ts';
import { scanPartials } from '../partials.ts';
import { scanSubmissions } from '../scan.ts';
import { withExtras, type Extras } from './extras.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { FileStorage } from '../../store/files/storage.ts';
import type { FormId } from '../../store/forms/id.ts';
import { countsByStatus, totalOf } from '../../store/submissions/counts.ts';
import { countPartials, type StoredPartial } from '../../store/studies/partials.ts';
import type { Store } from '../../store/store.ts';

export const HEADINGS = ['keys', 'labels'] as const;
export type Headings = (typeof HEADINGS)[number];

/** What to export, and how. */
export interface ExportJob {
  store: Pick<Store, 'reports' | 'listVersions'>;
  form: FormId;
  filter: Filter;
  /** The unfinished answers, in place of the submissions. */
  partials?: boolean;
  /** Options' labels in place of their values. */
  labels?: boolean;
  /** Of the labels and the codebook. Default: each version's first. */
  locale?: string;
  /** Whether to say why an answer is absent. Default: only in a workbook. */
  missing?: boolean;
  /** For CSV and SPSS: the path of a repeat, such as `guests.pets`. */
  sheet?: string;
  /** Only these, in this order, with commas between. */
  columns?: string;
  /** With `labels`, questions are the headings, and times are as a person reads them. */
  headings?: Headings;
  /** A column for each option of a multiple choice, and for each rank. */
  wide?: boolean;
  /** Every column about the response itself, whether or not the form needs it. */
  meta?: boolean;
  /** Where a zip finds the uploads. */
  files?: Pick<FileStorage, 'open'>;
  /** Told what the owner should know before they pass the file on. */
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
  /** Told how many submissions are done so far. */
  onProgress?: (done: number) => void;
}

/** A submission, or a partial, which has a `page` and no status or outcome. */
export type ExportRow = Omit<StoredSubmission, 'status' | 'outcome'> &
  Partial<Pick<StoredSubmission, 'status' | 'outcome'> & Pick<StoredPartial, 'startedAt' | 'page'>> & {
    extras?: Extras;
  };

export type Chunks = AsyncGenerator<string | Uint8Array>;

/** Small, so that rows are freed before V8 grows its heap for them. */
const BATCH_SIZE = 100;
/** Incoming submissions share this thread. */
const SLICE_MS = 2;
const CHUNK_CHARACTERS = 16 * 1024;

export function parseHeadings(given: string | undefined): Headings | undefined {
  const headings = HEADINGS.find((each) => each === given?.trim().toLowerCase());
  if (given && !headings) throw new Refusal(400, `The headings must be keys or labels, not "${given}".`);
  return headings;
}

export function localesOf(versions: Definition[]): string[] {
  return [...new Set(versions.flatMap(({ locales }) => locales))];
}

/** The latest first. */
export async function versionsOf({ store, form, locale }: ExportJob): Promise<Definition[]> {
  const versions = await store.listVersions(form);
  const locales = localesOf(versions);
  if (locale && !matchLocale(locales, locale)) {
    throw new Refusal(400, `The form has no locale "${locale}". Its locales are: ${locales.join(', ')}.`);
  }
  return versions;
}

/** How many submissions pass the filter, where the store's counts can tell without a scan. */
export async function knownTotal({ store, form, filter, partials }: ExportJob): Promise<number | undefined> {
  const { status, outcome = 'all', ...others } = filter;
  if (outcome !== 'all')
    return partials ? undefined : (await knownOutcomes(store.reports, form, filter))?.[outcome];
  if (isNarrowed(others)) return undefined;
  if (partials) return countPartials(store.reports, form);
  const counts = await countsByStatus(store.reports, form);
  if (status === 'all') return totalOf(counts) + counts.spam;
  return status ? counts[status] : totalOf(counts);
}

async function* batchesOf(job: ExportJob): AsyncGenerator<ExportRow[]> {
  const { store, form, filter, partials, signal } = job;
  if (partials) {
    for await (const batch of scanPartials(store.reports, form, filter, signal))
      yield batch.map((partial) => ({ ...partial, updatedAt: partial.submittedAt }));
  } else {
    for await (const batch of scanSubmissions(store.reports, form, filter, { batchSize: BATCH_SIZE, signal }))
      yield await withExtras(
        store.reports,
        batch.map(({ submission }) => submission),
        job,
      );
  }
}

/** The job's submissions, oldest first, read only as fast as they are taken. */
export async function openScan(
  job: ExportJob,
): Promise<{ versions: Definition[]; submissions: AsyncIterable<ExportRow> }> {
  const scan = batchesOf(job);
  // The first read fixes the rows. Versions come after it, so a deploy meanwhile costs no column.
  let next = await scan.next();
  async function* submissions(): AsyncGenerator<ExportRow> {
    for (let done = 0; !next.done; next = await scan.next()) {
      let sliceEnd = performance.now() + SLICE_MS;
      for (const submission of next.value) {
        yield submission;
        if (performance.now() < sliceEnd) continue;
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      done += next.value.length;
      job.onProgress?.(done);
      await nextTurn();
    }
  }
  return { versions: await versionsOf(job), submissions: submissions() };
}

/** Chunks go by what is written, since labels and marks can make much text of a small submission. */
export async function* inChunks(
  submissions: AsyncIterable<ExportRow>,
  write: (submission: ExportRow) => string,
): AsyncGenerator<string> {
  let chunk = '';
  for await (const submission of submissions) {
    chunk += write(submission);
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}
