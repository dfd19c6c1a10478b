import { destination, pino, stdTimeFunctions, type Logger } from 'pino';

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>;

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLog(): Log {
  return pino({ base: undefined, timestamp: stdTimeFunctions.isoTime }, destination(process.stderr.fd));
}
