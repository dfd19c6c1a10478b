const HOUR_MS = 60 * 60 * 1000;

/**
 * Runs a task, which must not reject, at once and then every hour, one run at a time.
 * The result stops that: it aborts the task's signal, and waits for a run under way.
 */
export function runHourly(task: (signal: AbortSignal) => Promise<void>): () => Promise<void> {
  const stop = new AbortController();
  let latest = task(stop.signal);
  const timer = setInterval(() => {
    latest = latest.then(() => task(stop.signal));
  }, HOUR_MS).unref();
  return () => {
    clearInterval(timer);
    stop.abort();
    return latest;
  };
}
