/** A page whose content takes a scan. A quick one is an ordinary page; a slow one is sent as it goes. */
import type { Child } from 'hastscript';
import { page, type PageOptions } from '../page.ts';
import { cancelledNotice, isCancelled } from './panel.ts';
import { streamedPage, within, type PageVisit, type Running } from './stream.ts';

/** For the options of a scan. */
export interface Watch {
  signal: AbortSignal;
  onProgress: (done: number, total: number) => void;
}

export interface ScanningOptions extends PageOptions {
  /** What needs no scan and comes first, such as the filter. It stays in view while the reader waits. */
  above?: Child[];
  /** What needs no scan and follows the result. It does not wait for a slow one, which then comes last. */
  below?: Child[];
}

const PATIENCE_MS = 1500;

/** A program gains nothing from progress, and a streamed page could not give it the status of a failure. */
function isWatched({ method, headers }: Request): boolean {
  return method === 'GET' && !!headers.get('accept')?.includes('text/html');
}

/**
 * The work lasts as long as its request, so Cancel is only a link away from the page. That needs no script, and no
 * instance has to know of another's work.
 */
export async function scanningPage(
  visit: PageVisit,
  { above = [], below = [], ...options }: ScanningOptions,
  work: (watch: Watch) => Promise<Child[]>,
): Promise<Response> {
  if (isCancelled(visit)) return page(visit, options, ...above, cancelledNotice(visit), ...below);
  const stopper = new AbortController();
  let progress: ReturnType<Running['progress']>;
  const content = work({
    signal: AbortSignal.any([visit.request.signal, stopper.signal]),
    onProgress(done, total) {
      if (total > 0) progress = Math.min(1, done / total);
    },
  });
  const quick = await (isWatched(visit.request) ? within(PATIENCE_MS, content) : content);
  if (quick) return page(visit, options, ...above, ...quick, ...below);
  const running = { content, progress: () => progress, stop: () => stopper.abort() };
  return streamedPage(visit, page(visit, options, ...above, ...below), running);
}
