/** A real SMTP server on loopback, and its mails as a person's mail program would read them. */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { expect, vi } from 'vitest';
import { afterFile } from './files.ts';

export interface ReadMail {
  /** The envelope's recipients, with commas between them. */
  to: string;
  subject: string;
  /** By lower-case name, unfolded. */
  headers: Record<string, string>;
  text: string;
  html: string;
  /** The web addresses in the text. */
  links: string[];
  raw: string;
}

function unquote(quoted: string): Buffer {
  const bytes = quoted
    .replaceAll('=\r\n', '')
    .replace(/=([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(bytes, 'latin1');
}

function decodeWords(header: string): string {
  return header
    .replace(/\?= =\?/g, '?==?')
    .replace(/=\?utf-8\?([bq])\?(.*?)\?=/gi, (_, kind: string, word: string) =>
      String(/b/i.test(kind) ? Buffer.from(word, 'base64') : unquote(word.replaceAll('_', ' '))),
    );
}

function readPart(raw: string): { headers: Record<string, string>; bodies: Record<string, string> } {
  const end = raw.indexOf('\r\n\r\n');
  const lines = raw
    .slice(0, end)
    .replace(/\r\n[ \t]+/g, ' ')
    .trim()
    .split('\r\n');
  const headers = Object.fromEntries(
    lines.map((line) => [line.split(':')[0]!.toLowerCase(), line.replace(/^.*?:\s*/, '')]),
  );
  const [body, type] = [raw.slice(end + 4), headers['content-type'] ?? 'text/plain'];
  const boundary = /boundary="(.*?)"/.exec(type)?.[1];
  if (boundary) {
    const parts = body.split(`--${boundary}`).slice(1, -1);
    return { headers, bodies: Object.assign({}, ...parts.map((part) => readPart(part).bodies)) };
  }
  const encoding = headers['content-transfer-encoding'];
  const decoded =
    encoding === 'base64'
      ? Buffer.from(body, 'base64')
      : encoding === 'quoted-printable'
        ? unquote(body)
        : body;
  return { headers, bodies: { [type.split(';')[0]!]: String(decoded).replaceAll('\r\n', '\n') } };
}

function readMail(to: string, raw: string): ReadMail {
  const { headers, bodies } = readPart(raw);
  const { 'text/plain': plain = '', 'text/html': html = '' } = bodies;
  const links = plain.match(/https?:\/\/[^\s<>]+/g) ?? [];
  return { to, subject: decodeWords(headers.subject ?? ''), headers, text: plain, html, links, raw };
}

/** It lasts until the file ends. `refuse` gives the SMTP code with which to turn a recipient down, if any. */
export async function startMailServer(refuse?: (address: string) => number | undefined) {
  const mails: ReadMail[] = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo({ address }, _session, done) {
      const responseCode = refuse?.(address);
      done(responseCode ? Object.assign(new Error('Not taken'), { responseCode }) : null);
    },
    onData(stream, { envelope }, done) {
      text(stream).then((raw) => {
        mails.push(readMail(envelope.rcptTo.map(({ address }) => address).join(), raw));
        done();
      }, done);
    },
  });
  // A sender that stops in the middle of a mail is no fault of the test's.
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  afterFile(() => new Promise<void>((resolve) => server.close(resolve)));
  const to = (address: string) => mails.filter((mail) => mail.to === address);
  return {
    /** A server that sends links needs ASKWELL_PUBLIC_URL too. */
    env: {
      ASKWELL_SMTP_URL: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
      ASKWELL_MAIL_FROM: 'Forms <forms@example.org>',
    },
    mails,
    to,
    /** Waits for the nth mail to an address, counting from 1. */
    async waitFor(address: string, nth = 1): Promise<ReadMail> {
      await vi.waitFor(() => expect(to(address).length).toBeGreaterThanOrEqual(nth), { timeout: 20_000 });
      return to(address)[nth - 1]!;
    },
  };
}
