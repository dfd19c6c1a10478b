import { Socket } from 'node:net';
import { getSystemErrorName } from 'node:util';
import { createTransport } from 'nodemailer';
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
  signal: AbortSignal;
}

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

/** No header holds an answer, except for an address that `isMailAddress` has passed. */
export async function sendMail(
  server: Settings['mail'],
  { to, id, subject, text, html, replyTo, headers, signal }: Mail,
): Promise<SendResult> {
  if (!server) return { result: 'failed', summary: 'ASKWELL_SMTP_URL is not set' };
  const domain = addressparser(server.from)[0]!.address!.split('@').at(-1)!;
  signal.throwIfAborted();
  // A socket of our own is the only way to end an attempt early.
  const socket = new Socket();
  const { promise: aborted, reject } = Promise.withResolvers<never>();
  const abort = (): void => {
    socket.destroy();
    reject(signal.reason);
  };
  signal.addEventListener('abort', abort);
  const sent = createTransport({ ...parseConnectionUrl(server.smtpUrl), socket }).sendMail({
    from: server.from,
    to: { name: '', address: to },
    replyTo: replyTo && { name: '', address: replyTo },
    subject,
    text,
    html,
    messageId: `<${id}@${domain}>`,
    headers: { 'Auto-Submitted': 'auto-generated', ...headers },
  });
  try {
    await Promise.race([sent, aborted]);
    return { result: 'delivered', summary: 'Accepted by the mail server' };
  } catch (error) {
    const fault = connectionFault(error as Error);
    if (!fault) throw error;
    return { result: 'failed', summary: `Not sent (${fault})` };
  } finally {
    signal.removeEventListener('abort', abort);
  }
}
