import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { ServerResponse } from 'node:http';
import { destination, pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';
import { describeError } from './safe-error.ts';
import type { LogLevel } from '../config/settings.ts';

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>;

const PERIOD_MS = 10_000;
const LINES_PER_PERIOD = 20;

function standardError(): DestinationStream {
  // A full disk under the log must not end the server.
  return destination(process.stderr.fd).on('error', () => undefined);
}

/**
 * JSON lines on standard error, which leaves standard output to a command's result. A message is fixed text,
 * and an error goes under `err`. An outage fails every request alike, so repeats of a message are left out.
 */
export function createLog(level: LogLevel = 'info', stream = standardError()): Log {
  const counts = new Map<unknown, number>();
  let periodEnd = 0;
  return pino(
    {
      level,
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
      hooks: {
        logMethod(parts, write) {
          if (performance.now() > periodEnd) {
            counts.clear();
            periodEnd = performance.now() + PERIOD_MS;
          }
          const count = (counts.get(parts.at(-1)) ?? 0) + 1;
          counts.set(parts.at(-1), count);
          if (count <= LINES_PER_PERIOD) write.apply(this, parts);
        },
      },
    },
    stream,
  );
}

/** Logs how many requests got each 4xx and 5xx status, and nothing else of them: a path can hold a key. */
export function startCountingRefusals(log: Log): () => void {
  const channel = 'http.server.response.finish';
  let statuses: Record<number, number> = {};
  let timer: NodeJS.Timeout | undefined;

  function flush(): void {
    if (!timer) return;
    clearTimeout(timer);
    const level = Object.keys(statuses).some((status) => Number(status) >= 500) ? 'error' : 'info';
    log[level]({ statuses }, 'Requests were refused');
    statuses = {};
    timer = undefined;
  }

  function count(message: unknown): void {
    const { statusCode } = (message as { response: ServerResponse }).response;
    if (statusCode < 400) return;
    statuses[statusCode] = (statuses[statusCode] ?? 0) + 1;
    timer ??= setTimeout(flush, PERIOD_MS).unref();
  }

  subscribe(channel, count);
  return () => {
    unsubscribe(channel, count);
    flush();
  };
}
