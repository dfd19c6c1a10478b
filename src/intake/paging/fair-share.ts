import { setTimeout as sleep } from 'node:timers/promises';
import type { Catalogue } from '../../catalogue/catalogue.ts';
import type { Definition } from '../../engine/form.ts';

/** A page that is quicker than this holds up nobody. */
const NOTICED_MS = 20;
/** So that a slow form has a quarter of the thread at most. */
const REST_FACTOR = 3;

/** By the live version: when its next page may be made. */
const restsUntil = new WeakMap<Definition, number>();

/** Makes a page for one request. After a slow one, a published form's next waits, and other forms have the thread. */
export async function inFairShare(
  catalogue: Catalogue,
  live: Definition,
  render: () => string,
): Promise<string> {
  if (catalogue.isBuilt(live)) return render();
  const wait = (): number => (restsUntil.get(live) ?? 0) - performance.now();
  while (wait() > 0) await sleep(wait());
  const start = performance.now();
  try {
    return render();
  } finally {
    const took = performance.now() - start;
    if (took > NOTICED_MS) restsUntil.set(live, performance.now() + took * REST_FACTOR);
  }
}
