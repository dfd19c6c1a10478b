import type { Format } from '../../results/export/formats.ts';
import type { Chunks, ExportJob } from '../../results/export/job.ts';
import { dayOf } from '../../results/days.ts';
import { parseFilter } from '../../results/filter.ts';
import { Refusal } from '../../errors/refusal.ts';
import { attachment } from '../attachment.ts';
import type { FormVisit } from '../route.ts';
import { viewersZone, zoneOf } from '../zone.ts';
import { choicesIn } from './choices.ts';
import { exportPage } from './export-page.ts';

/** A status that proxies log for a client that left. Nobody receives it. */
const CLIENT_LEFT = 499;

/** A fault in the address comes before the first chunk, as any other refusal does. */
async function* chunksOf(
  visit: FormVisit,
  format: Format,
  more: Pick<ExportJob, 'signal' | 'partials'>,
): Chunks {
  const { store, files } = visit.services;
  const filter = parseFilter(visit.query);
  yield* format.write({ ...choicesIn(visit), store, files, form: visit.form.id, filter, ...more });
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
  const chunks = chunksOf(visit, format, { signal, partials });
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
  const today = dayOf(Date.now(), zoneOf(visit) ?? viewersZone(visit));
  const name = [visit.form.handle, part, today].filter(Boolean).join('-');
  return attachment(`${name}.${format.name}`, body, { 'Content-Type': format.mediaType });
}
