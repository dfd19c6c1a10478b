import type { FunnelEvent } from './funnel.ts';

const WAIT_MS = 1000;
const MOST_EVENTS = 1000;
/** While the store is slow or down, counts are lost before memory is. */
const MOST_WRITES_WAITING = 20;

export interface FunnelCounter {
  /** Settles with the write that the event joins, within a second or so. Nobody need wait for it. */
  add(event: FunnelEvent): Promise<void>;
  /** Writes what has gathered, now. It never rejects. */
  flush(): Promise<void>;
}

/** Gathers events, so that a second's views share one sync to disk. A crash loses that second. */
export function funnelCounter(write: (events: FunnelEvent[]) => Promise<void>): FunnelCounter {
  const events: FunnelEvent[] = [];
  let written: PromiseWithResolvers<void> = Promise.withResolvers();
  let latest = Promise.resolve();
  let waiting = 0;
  let timer: NodeJS.Timeout | undefined;

  function flush(): Promise<void> {
    clearTimeout(timer);
    if (events.length === 0) return latest;
    const [batch, { resolve, reject }] = [events.splice(0), written];
    written = Promise.withResolvers();
    waiting += 1;
    latest = latest
      .then(() => write(batch))
      .then(resolve, reject)
      .finally(() => (waiting -= 1));
    return latest;
  }

  return {
    flush,
    add(event) {
      if (waiting >= MOST_WRITES_WAITING) return Promise.resolve();
      const { promise } = written;
      if (events.push(event) === 1) timer = setTimeout(() => void flush(), WAIT_MS).unref();
      else if (events.length === MOST_EVENTS) void flush();
      return promise;
    },
  };
}
