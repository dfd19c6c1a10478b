import { h, type Child } from 'hastscript';
import { Refusal } from '../../errors/refusal.ts';
import { stringify } from '../../markup/stringify.ts';
import type { page } from '../page.ts';
import { inZone } from '../zone.ts';
import { failureNotice, openPanel, progressStep } from './panel.ts';

export type PageVisit = Parameters<typeof page>[0];

export interface Running {
  content: Promise<Child[]>;
  /** From 0 to 1, once the work has said. */
  progress(): number | undefined;
  stop(): void;
}

const TICK_MS = 500;

/** Gives undefined if the work is still running after that long. */
export async function within<Result>(ms: number, work: Promise<Result>): Promise<Result | undefined> {
  const { promise: late, resolve } = Promise.withResolvers<undefined>();
  const timer = setTimeout(resolve, ms);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
  }
}

/** The status has left already, so a failure can only be told in the page. */
async function ending(visit: PageVisit, content: Running['content']): Promise<string> {
  const html = (children: Child[]): string => stringify(h(null, ...children).children);
  try {
    return html([h('span', { hidden: true }), ...inZone(visit, await content)]);
  } catch (error) {
    if (error instanceof Refusal) return html([failureNotice(visit, error.message)]);
    if (!visit.request.signal.aborted) visit.services.log.error({ err: error }, 'A request failed');
    return html([failureNotice(visit, 'The server failed; its log has the cause.')]);
  }
}

async function* pieces(visit: PageVisit, shell: string, running: Running): AsyncGenerator<string> {
  const last = ending(visit, running.content);
  const cut = shell.lastIndexOf('</main>');
  const [opening, closing] = openPanel(visit);
  const percent = (): number | undefined => {
    const progress = running.progress();
    return progress === undefined ? undefined : Math.floor(progress * 100);
  };
  let shown = percent();
  yield shell.slice(0, cut) + opening + progressStep(shown);
  for (;;) {
    const content = await within(TICK_MS, last);
    if (content !== undefined) {
      yield closing + content + shell.slice(cut);
      return;
    }
    const [before, now] = [shown, percent()];
    shown = now;
    // A line end shows nothing, and keeps a proxy from closing a silent connection.
    yield now === before ? '\n' : progressStep(now, before);
  }
}

/** Sends `shell` up to the end of its content, then the progress, then what the work gives. */
export async function streamedPage(visit: PageVisit, shell: Response, running: Running): Promise<Response> {
  const source = pieces(visit, await shell.text(), running);
  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const piece = await source.next();
      if (piece.done) controller.close();
      else controller.enqueue(encoder.encode(piece.value));
    },
    cancel: () => running.stop(),
  });
  const headers = new Headers(shell.headers);
  // A proxy that compresses or buffers would hold every piece until the last.
  headers.set('Cache-Control', 'no-store, no-transform');
  headers.set('X-Accel-Buffering', 'no');
  return new Response(body, { status: shell.status, headers });
}
