export interface SafeError {
  type: string;
  /** Node's, such as `ENOSPC`, or PostgreSQL's SQLSTATE. */
  code?: string;
  reason?: string;
  stack?: string[];
  cause?: SafeError;
}

/** The stores' own words, which hold no value. SQLite's codes do not cross from its thread. */
const KNOWN_REASON = new RegExp(
  [
    'no such (table|column)',
    'database (table )?is locked',
    'database or disk is full',
    'database disk image is malformed',
    'disk I/O error',
    'file is not a database',
    'unable to open database file',
    'attempt to write a readonly database',
    '(UNIQUE|NOT NULL|CHECK|FOREIGN KEY) constraint failed',
    'out of memory',
    'The store is closed',
    'The database’s thread stopped',
    'The bucket answered a [A-Z]+ with \\d{3}\\b',
    'Connection terminated',
    'time(out|d out)',
  ].join('|'),
);

function framesOf({ stack = '', message }: Error): string[] {
  // A message may have lines that look like frames.
  const start = stack.indexOf(message);
  return start < 0 ? [] : (stack.slice(start + message.length).match(/(?<=^ {4}at ).+/gm) ?? []);
}

/** What can be logged of an error. Parsers and databases quote their input in its message and its other parts. */
export function describeError(error: unknown, depth = 3): SafeError {
  if (!(error instanceof Error)) return { type: typeof error };
  const { code } = error as { code?: unknown };
  return {
    type: error.constructor.name,
    code: typeof code === 'string' && /^[A-Z\d_]{1,60}$/.test(code) ? code : undefined,
    reason: KNOWN_REASON.exec(error.message)?.[0],
    stack: framesOf(error),
    cause: error.cause && depth > 0 ? describeError(error.cause, depth - 1) : undefined,
  };
}
