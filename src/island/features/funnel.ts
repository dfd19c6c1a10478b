import { stepsOf } from '../../engine/paging.ts';
import type { Feature } from '../live-form.ts';
import { studyUrl } from '../study-request.ts';

/** Tells the server of the view, the first answer and each page reached. It sends no answer, and waits for nothing. */
export const funnel: Feature = (live) => {
  const { start } = live;
  // A preview and an edit have no start, and are not counted.
  if (!start) return;
  /** The server counts each once for a start anyway. This only spares it the requests. */
  const told = new Set<string>();

  async function count(step?: number): Promise<void> {
    // The request for a start is in this queue. `ready` would show its failure on a page that nobody has used yet.
    await live.toolQueue;
    if (!start!.secret || live.sent) return;
    const url = studyUrl(live, 'count', step);
    if (told.has(url)) return;
    told.add(url);
    await fetch(url, { method: 'POST', keepalive: true }).catch(() => told.delete(url));
  }

  const current = (): number => live.steps?.current ?? 0;
  // A draft may yet bring its own start.
  const countView = (): unknown => setTimeout(() => void count());

  if ((document as { prerendering?: boolean }).prerendering)
    document.addEventListener('prerenderingchange', countView, { signal: live.signal });
  else countView();
  live.on('askwell:restart', countView);

  live.on('input', () => void count(current()));
  // An agent's answers come with no `input` event.
  live.on('askwell:fill', () => queueMicrotask(() => live.channel && void count(current())));
  live.on('askwell:step', () => {
    const steps = stepsOf(live.verdict);
    if (current() === steps[0] || live.turns) return;
    // The first page may have had nothing to answer.
    void count(steps[0]).then(() => count(current()));
  });
};
