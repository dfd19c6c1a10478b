const HOUR_MS = 60 * 60 * 1000;

type Task = (signal: AbortSignal) => Promise<void>;

export function runHourly(task: Task): () => Promise<void> {
  return runEvery(HOUR_MS, task);
}

/**
 * Runs a task, which must not reject, at once and then at that interval, one run at a time.
 * The result stops that: it aborts the task's signal, and waits for a run under way.
 */
export function runEvery(intervalMs: number, task: Task): () => Promise<void> {
  const stop = new AbortController();
  let latest = task(stop.signal);
  const timer = setInterval(() => {
    latest = latest.then(() => task(stop.signal));
  }, intervalMs).unref();
  return () => {
    clearInterval(timer);
    stop.abort();
    return latest;
  };
}
