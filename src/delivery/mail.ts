import { getSystemErrorName } from 'node:util';
import { createTransport, type Transporter } from 'nodemailer';
import addressparser from 'nodemailer/lib/addressparser';
import { parseConnectionUrl } from 'nodemailer/lib/shared';
import type { Settings } from '../config/settings.ts';
import type { SendResult } from './leases.ts';
import type { Notice } from './notice.ts';

interface Mail {
  to: string;
  id: string;
  subject: string;
  text: string;
  html?: string;
  replyTo?: string;
  headers?: Record<string, string>;
  isOfList?: boolean;
  signal: AbortSignal;
}

/** An open connection keeps a command from ending. */
const IDLE_MS = 1000;

/** Answers are indented, so that none can pass for a label or for the link. */
export function bodyOf({ answers, link }: Notice): string {
  const parts = answers.map(({ label, text }) => `${label}\n${text.replace(/^/gm, '  ')}`);
  if (parts.length === 0) parts.push('No answers.');
  if (link) parts.push(`Open in the Studio: ${link}`);
  return `${parts.join('\n\n')}\n`;
}

/** Nodemailer puts `ESOCKET` over the code of any failed connection, which would tell an owner nothing. */
function connectionFault({ code, errno, message }: NodeJS.ErrnoException): string | undefined {
  if (code === 'ETLS') return 'the mail server did not start TLS';
  if (code !== 'ESOCKET') return undefined;
  if (errno) return getSystemErrorName(errno);
  if (/certificate/i.test(message)) return 'the mail server’s certificate is not trusted';
  return /SSL routines/.test(message)
    ? 'TLS failed; port 587 usually takes smtp://, and 465 smtps://'
    : undefined;
}

/** The server will never take this mail for this recipient. A refusal of our login or our sender can be mended. */
export function isRefusedForGood(error: unknown): boolean {
  const {
    command,
    responseCode = 0,
    response = '',
  } = error as { command?: string; responseCode?: number; response?: string };
  const isOurs = /^53\d|relay|authenticat/i.test(response);
  return responseCode >= 500 && (command === 'RCPT TO' || command === 'DATA') && !isOurs;
}

const pools = new Map<string, Transporter>();

/** A list's mails follow each other at once, and a new connection for each would take most of the time. */
function pooled(smtpUrl: string): Transporter {
  const options = { pool: true, maxRequeues: 1, idleTimeout: IDLE_MS } as const;
  const pool = pools.get(smtpUrl) ?? createTransport({ ...parseConnectionUrl(smtpUrl), ...options });
  pools.set(smtpUrl, pool);
  return pool;
}

/** No header holds an answer, except for an address that `isMailAddress` has passed. */
export async function sendMail(
  server: Settings['mail'],
  { to, id, replyTo, headers, isOfList, ...content }: Mail,
): Promise<SendResult> {
  if (!server) return { result: 'failed', summary: 'ASKWELL_SMTP_URL is not set' };
  const { smtpUrl, from } = server;
  const domain = addressparser(from)[0]!.address!.split('@').at(-1)!;
  const transport = isOfList ? pooled(smtpUrl) : createTransport(parseConnectionUrl(smtpUrl));
  try {
    await transport.sendMail({
      ...content,
      from,
      to: { name: '', address: to },
      replyTo: replyTo && { name: '', address: replyTo },
      messageId: `<${id}@${domain}>`,
      headers: { 'Auto-Submitted': 'auto-generated', ...headers },
    });
    return { result: 'delivered', summary: 'Accepted by the mail server' };
  } catch (error) {
    const fault = connectionFault(error as Error);
    if (!fault) throw error;
    return { result: 'failed', summary: `Not sent (${fault})` };
  }
}
