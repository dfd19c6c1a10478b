import proxyAddr from 'proxy-addr';
import { nearest } from '../engine/unknown-keys.ts';
import { readBucket, type Bucket } from './bucket.ts';

/** Whether to believe the proxy at `address`, which is `hop` steps away; the socket's peer is 0. */
export type ProxyTrust = (address: string, hop: number) => boolean;

const LOG_LEVELS = ['info', 'warn', 'error', 'silent'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

export interface Rate {
  points: number;
  seconds: number;
}

export interface Settings {
  host: string;
  port: number;
  databaseUrl: string;
  /** The folder for uploads. Absent when it follows the database. */
  uploads?: string;
  /** Takes the folder's place. */
  bucket?: Bucket;
  originTrialToken?: string;
  /** Absent when the limit is off. */
  rateLimit?: Rate;
  /** An origin, as `new URL(…).origin` gives it. Paths come from Astro's `base`. */
  publicUrl?: string;
  /** Absent when no proxy is trusted. */
  trustProxy?: ProxyTrust;
  logLevel: LogLevel;
  /** Absent when submissions are kept for ever. */
  retentionDays?: number;
  allowPrivateWebhooks: boolean;
  /** Absent when no mail server is set. */
  mail?: { smtpUrl: string; from: string };
  /** For mail to respondents. Each is absent when it is off. */
  mailLimits: { recipient?: Rate; form?: Rate };
}

type Environment = Record<string, string | undefined>;

/** A fault in the set-up. Its message is all that the operator needs, so it is shown without a stack. */
export class StartError extends Error {
  override name = 'StartError';
}

/** The limiter forgets an address by a timer, and Node's timers overflow after 24 days. */
const LONGEST_WINDOW_SECONDS = 7 * 24 * 60 * 60;

/** By an MCP client, as docs/studio.md sets one up, and by the launcher. */
const READ_ELSEWHERE = ['ASKWELL_TOKEN', 'ASKWELL_CHROMIUM', 'ASKWELL_POSTGRES_BIN'];
const LONGEST_RETENTION_DAYS = 36_500;

export function readSettings(env: Environment = process.env): Settings {
  const read = (name: string): string | undefined => env[name]?.trim() || undefined;
  const rate = (name: string, what: string, usual: string): Rate | undefined =>
    parseRate(read(name) ?? usual, name, `${what}/seconds, such as ${usual}`);
  return {
    host: read('HOST') ?? 'localhost',
    port: parsePort(read('PORT') ?? '4321', 'PORT'),
    databaseUrl: parseDatabaseUrl(read('ASKWELL_DATABASE_URL') ?? 'file:data/askwell.db'),
    ...parseUploads(read),
    originTrialToken: parseToken(read('ASKWELL_ORIGIN_TRIAL_TOKEN'), 'ASKWELL_ORIGIN_TRIAL_TOKEN'),
    rateLimit: rate('ASKWELL_RATE_LIMIT', 'submissions', '600/60'),
    publicUrl: parsePublicUrl(read('ASKWELL_PUBLIC_URL')),
    logLevel: parseLogLevel(read('ASKWELL_LOG_LEVEL') ?? 'info'),
    retentionDays: parseRetention(read('ASKWELL_RETENTION_DAYS') ?? 'off'),
    trustProxy: parseTrustProxy(read('ASKWELL_TRUST_PROXY') ?? 'false'),
    allowPrivateWebhooks: parseSwitch(
      read('ASKWELL_ALLOW_PRIVATE_WEBHOOKS') ?? 'false',
      'ASKWELL_ALLOW_PRIVATE_WEBHOOKS',
    ),
    mail: parseMail(read('ASKWELL_SMTP_URL'), read('ASKWELL_MAIL_FROM')),
    mailLimits: {
      recipient: rate('ASKWELL_MAIL_PER_RECIPIENT', 'mails', '10/86400'),
      form: rate('ASKWELL_MAIL_PER_FORM', 'mails', '500/3600'),
    },
  };
}

/** A warning for each variable that looks like a setting, but that nothing reads. */
export function unknownSettings(env: Environment = process.env): string[] {
  const known = [...READ_ELSEWHERE];
  // Asking `readSettings` itself means that no list can fall behind it.
  readSettings(new Proxy({}, { get: (_target, name) => void known.push(String(name)) }));
  const bare = (name: string): string => name.replace(/^ASKWELL_/i, '');
  return Object.keys(env)
    .filter((name) => name !== bare(name) && !known.includes(name))
    .map((name) => {
      const guess = nearest(bare(name), known.map(bare));
      const meant = known.find((other) => bare(other) === guess);
      return `${name} is not a setting, and is ignored.${meant ? ` Did you mean ${meant}?` : ''}`;
    });
}

function refuse(name: string, value: string, expected: string): never {
  throw new StartError(`${name} is ${JSON.stringify(value)}, but must be ${expected}.`);
}

export function parsePort(text: string, name: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) refuse(name, text, 'a whole number from 0 to 65535');
  return Number(text);
}

/** A copied token often wraps over lines. What could break out of a header or an attribute is refused. */
export function parseToken(text: string | undefined, name: string): string | undefined {
  const token = text?.replace(/\s+/g, '');
  if (token && /[^!-~]|["&<>]/.test(token)) refuse(name, token, 'base64 text, as the origin trial gave it');
  return token || undefined;
}

function parseUploads(read: (name: string) => string | undefined): Pick<Settings, 'uploads' | 'bucket'> {
  const uploads = read('ASKWELL_UPLOADS');
  if (!uploads?.includes('://')) return { uploads };
  const bucket = readBucket(uploads, read);
  if (typeof bucket === 'string') throw new StartError(bucket);
  return { bucket };
}

function parseDatabaseUrl(text: string): string {
  if (/^(file:.|postgres(ql)?:\/\/)/i.test(text)) return text;
  // The value may hold a password, so it is not repeated.
  throw new StartError(
    'ASKWELL_DATABASE_URL must be a URL such as file:data/askwell.db or postgres://host/database.',
  );
}

function parseLogLevel(text: string): LogLevel {
  const level = LOG_LEVELS.find((each) => each === text.toLowerCase());
  return level ?? refuse('ASKWELL_LOG_LEVEL', text, `one of ${LOG_LEVELS.join(', ')}`);
}

/** 0 is refused, because it could mean either to keep everything or to keep nothing. */
function parseRetention(text: string): number | undefined {
  if (text.toLowerCase() === 'off') return undefined;
  if (!/^\d+$/.test(text) || Number(text) < 1 || Number(text) > LONGEST_RETENTION_DAYS) {
    refuse(
      'ASKWELL_RETENTION_DAYS',
      text,
      `a whole number of days from 1 to ${LONGEST_RETENTION_DAYS}, or off`,
    );
  }
  return Number(text);
}

function parseRate(text: string, name: string, shape: string): Rate | undefined {
  if (text.toLowerCase() === 'off') return undefined;
  const [, points = 0, seconds = 0] = /^(\d+)\s*\/\s*(\d+)$/.exec(text)?.map(Number) ?? [];
  if (points < 1 || seconds < 1 || seconds > LONGEST_WINDOW_SECONDS) {
    refuse(name, text, `${shape} (a week at most), or off`);
  }
  return { points, seconds };
}

export function parsePublicUrl(text: string | undefined): string | undefined {
  if (!text) return undefined;
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    refuse('ASKWELL_PUBLIC_URL', text, 'a full address, such as https://forms.example.org');
  }
  return url.origin;
}

function parseSwitch(text: string, name: string): boolean {
  if (!/^(true|on|yes|1|false|off|no|0)$/i.test(text)) refuse(name, text, 'true or false');
  return /^(true|on|yes|1)$/i.test(text);
}

function parseMail(smtpUrl: string | undefined, from = ''): Settings['mail'] {
  if (!smtpUrl) return undefined;
  const url = URL.parse(smtpUrl);
  if (!url?.hostname || !/^smtps?:$/.test(url.protocol)) {
    // The value may hold a password, so it is not repeated.
    throw new StartError('ASKWELL_SMTP_URL must be a URL such as smtps://user:password@mail.example.org.');
  }
  if (!/^([^\s<>@]+@[^\s<>@]+|("[^"\r\n]*" *|[^<>,;:"\r\n]*)<[^\s<>@]+@[^\s<>@]+>)$/.test(from)) {
    refuse('ASKWELL_MAIL_FROM', from, 'a sender, such as forms@example.org or Forms <forms@example.org>');
  }
  return { smtpUrl, from };
}

function parseTrustProxy(text: string): ProxyTrust | undefined {
  const value = text.toLowerCase();
  if (['false', 'off', '0'].includes(value)) return undefined;
  // `true` is one hop: to trust every hop would let the client choose its own address.
  if (value === 'true' || /^\d+$/.test(value)) {
    const hops = value === 'true' ? 1 : Number(value);
    return (_address, hop) => hop < hops;
  }
  try {
    return proxyAddr.compile(value.split(/[\s,]+/).filter(Boolean));
  } catch {
    refuse(
      'ASKWELL_TRUST_PROXY',
      text,
      'addresses or ranges (such as loopback, 10.0.0.0/8), the number of proxies, or true for one proxy',
    );
  }
}
