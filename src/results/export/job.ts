import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Definition } from '../../engine/form.ts';
import type { StoredSubmission } from '../../engine/submission.ts';
import { matchLocale } from '../../i18n/match.ts';
import type { Filter } from '../filter.ts';
import { knownOutcomes } from '../outcomes.ts';
import { scanSubmissions } from '../scan.ts';
import { Refusal } from '../../errors/refusal.ts';
import type { FormId } from '../../store/forms/id.ts';
import { countsByStatus, totalOf } from '../../store/submissions/counts.ts';
import type { Store } from '../../store/store.ts';

/** What to export, and how. */
export interface ExportJob {
  store: Pick<Store, 'reports' | 'listVersions'>;
  form: FormId;
  filter: Filter;
  /** Options' labels in place of their values. */
  labels?: boolean;
  /** Of the labels and the codebook. Default: each version's first. */
  locale?: string;
  /** Whether to say why an answer is absent. Default: only in a workbook. */
  missing?: boolean;
  /** For CSV: the path of a repeat, such as `guests.pets`. */
  sheet?: string;
  signal?: AbortSignal;
  /** Told how many submissions are done so far. */
  onProgress?: (done: number) => void;
}

export type Chunks = AsyncGenerator<string | Uint8Array>;

/** Small, so that rows are freed before V8 grows its heap for them. */
const BATCH_SIZE = 100;
/** Incoming submissions share this thread. */
const SLICE_MS = 2;
const CHUNK_CHARACTERS = 16 * 1024;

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
export async function knownTotal({ store, form, filter }: ExportJob): Promise<number | undefined> {
  const { status, outcome = 'all', ...others } = filter;
  if (outcome !== 'all') return (await knownOutcomes(store.reports, form, filter))?.[outcome];
  if (Object.values(others).some(Boolean)) return undefined;
  const counts = await countsByStatus(store.reports, form);
  if (status === 'all') return totalOf(counts) + counts.spam;
  return status ? counts[status] : totalOf(counts);
}

/** The job's submissions, oldest first, read only as fast as they are taken. */
export async function openScan(
  job: ExportJob,
): Promise<{ versions: Definition[]; submissions: AsyncIterable<StoredSubmission> }> {
  const { store, form, filter, signal, onProgress } = job;
  const scan = scanSubmissions(store.reports, form, filter, { batchSize: BATCH_SIZE, signal });
  // The first read fixes the rows. Versions come after it, so a deploy meanwhile costs no column.
  let next = await scan.next();
  async function* submissions(): AsyncGenerator<StoredSubmission> {
    for (let done = 0; !next.done; next = await scan.next()) {
      let sliceEnd = performance.now() + SLICE_MS;
      for (const { submission } of next.value) {
        yield submission;
        if (performance.now() < sliceEnd) continue;
        await nextTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      done += next.value.length;
      onProgress?.(done);
      await nextTurn();
    }
  }
  return { versions: await versionsOf(job), submissions: submissions() };
}

/** Chunks go by what is written, since labels and marks can make much text of a small submission. */
export async function* inChunks(
  submissions: AsyncIterable<StoredSubmission>,
  write: (submission: StoredSubmission) => string,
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
