import type { Format } from '../../results/export/formats.ts';
import type { ExportJob } from '../../results/export/job.ts';
import { parseFilter } from '../../results/filter.ts';
import { Refusal } from '../../errors/refusal.ts';
import { attachment } from '../attachment.ts';
import type { FormVisit } from '../route.ts';
import { exportPage } from './export-page.ts';

/** A status that proxies log for a client that left. Nobody receives it. */
const CLIENT_LEFT = 499;

function flag({ query }: FormVisit, name: string): boolean | undefined {
  const given = query[name];
  if (given && given !== 'true' && given !== 'false')
    throw new Refusal(400, `“${name}” must be true or false.`);
  return given ? given === 'true' : undefined;
}

function jobOf(visit: FormVisit, signal: AbortSignal): ExportJob {
  const { services, form, query } = visit;
  return {
    store: services.store,
    form: form.id,
    filter: parseFilter(query),
    labels: flag(visit, 'labels'),
    missing: flag(visit, 'missing'),
    locale: query.locale,
    sheet: query.sheet,
    files: services.files,
    signal,
  };
}

interface Origin extends Pick<ExportJob, 'partials'> {
  /** The page that says why there is no file. */
  refused: (visit: FormVisit, refusal: Refusal) => Promise<Response>;
}

/** The file, read from the store only as fast as the client takes it. `part` goes into its name. */
export async function downloadExport(
  visit: FormVisit,
  format: Format,
  part?: string,
  { partials, refused }: Origin = { refused: exportPage },
): Promise<Response> {
  const cancelled = new AbortController();
  const signal = AbortSignal.any([visit.request.signal, cancelled.signal]);
  const chunks = format.write({ ...jobOf(visit, signal), partials });
  let first: Awaited<ReturnType<typeof chunks.next>> | undefined;
  try {
    // A refusal comes before the first chunk, while it can still be a page.
    first = await chunks.next();
  } catch (error) {
    if (error instanceof Refusal) return refused(visit, error);
    if (signal.aborted) return new Response(null, { status: CLIENT_LEFT });
    throw error;
  }

  // A workbook may hold a temporary file open. Nobody reads or cancels the body of a HEAD.
  const release = (): void => void chunks.return(undefined).catch(() => undefined);
  if (signal.aborted || visit.request.method === 'HEAD') release();
  else signal.addEventListener('abort', release);

  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      try {
        const next = first ?? (await chunks.next());
        first = undefined;
        // A file that was released ends early, and must not pass for whole.
        signal.throwIfAborted();
        if (next.done) controller.close();
        else controller.enqueue(typeof next.value === 'string' ? Buffer.from(next.value) : next.value);
      } catch (error) {
        if (!signal.aborted)
          visit.services.log.error({ err: error }, 'An export failed part of the way through');
        // The connection is then cut before the body's end, so the client reports a failed download.
        controller.error(error);
      }
    },
    cancel: () => cancelled.abort(),
  });
  const name = [visit.form.handle, part, new Date().toISOString().slice(0, 10)].filter(Boolean).join('-');
  return attachment(`${name}.${format.name}`, body, { 'Content-Type': format.mediaType });
}
