import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setDefaultCACertificates } from 'node:tls';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { Webhook } from 'standardwebhooks';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeCertificate } from '../support/certificate.ts';
import { freePort } from '../support/ports.ts';
import { startOutbox, until } from './support.ts';

const [TRUSTED, UNKNOWN] = await Promise.all([makeCertificate(), makeCertificate()]);
setDefaultCACertificates([TRUSTED.cert]);

const REFUSED = [
  ['from an unknown issuer', 'localhost', UNKNOWN],
  ['for another name', '127.0.0.1', TRUSTED],
] as const;

async function firstAttempt(outbox: Awaited<ReturnType<typeof startOutbox>>) {
  await outbox.submit();
  outbox.work();
  await until(async () => expect((await outbox.rows())[0]!.outcome).toBeTruthy());
  return (await outbox.rows())[0]!;
}

describe('a webhook over HTTPS', () => {
  async function deliver(host: string, certificate: typeof TRUSTED) {
    const received: { body: string; headers: any }[] = [];
    const server = createServer(certificate, (request, response) => {
      void text(request).then((body) => {
        received.push({ body, headers: request.headers });
        response.end();
      });
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const outbox = await startOutbox();
    await outbox.add(`https://${host}:${(server.address() as AddressInfo).port}/hook`);
    const { secret } = await outbox.store.db.selectFrom('destinations').selectAll().executeTakeFirstOrThrow();
    return { row: await firstAttempt(outbox), received, secret };
  }

  test('arrives signed', async () => {
    const { row, received, secret } = await deliver('localhost', TRUSTED);
    expect(row.state).toBe('delivered');
    const events = received.map(({ body, headers }) => new Webhook(secret!).verify(body, headers));
    expect(events).toMatchObject([{ data: { answers: { note: 'Hello' } } }]);
  });

  test.each(REFUSED)('is held back by a certificate %s', async (_, host, certificate) => {
    const { row, received } = await deliver(host, certificate);
    expect(row).toMatchObject({ state: 'pending', outcome: expect.stringContaining('CERT') });
    expect(received).toEqual([]);
  });
});

async function deliverMail(urlOf: (port: number) => string, options: SMTPServerOptions) {
  const heard: string[] = [];
  const server = new SMTPServer({
    ...options,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth({ password }, { secure }, done) {
      heard.push(`${password} ${secure ? 'over TLS' : 'in the clear'}`);
      done(null, { user: 'forms' });
    },
    onData: (stream, _session, done) =>
      void text(stream).then(() => {
        heard.push('mail');
        done();
      }),
  });
  // A handshake that the client breaks off is an error here.
  server.on('error', () => undefined);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const outbox = await startOutbox({
    ASKWELL_SMTP_URL: urlOf((server.server.address() as AddressInfo).port),
    ASKWELL_MAIL_FROM: 'forms@example.org',
  });
  await outbox.add('team@example.org', 'mail');
  return { row: await firstAttempt(outbox), heard };
}

describe.each([
  ['smtps', true],
  ['smtp', false],
])('mail to %s://', (scheme, secure) => {
  const at = (host: string) => (port: number) => `${scheme}://forms:word@${host}:${port}`;

  test('sends the password and the mail over TLS', async () => {
    const { row, heard } = await deliverMail(at('localhost'), { ...TRUSTED, secure });
    expect([row.state, heard]).toEqual(['delivered', ['word over TLS', 'mail']]);
  });

  test.each(REFUSED)('is held back by a certificate %s', async (_, host, certificate) => {
    const { row, heard } = await deliverMail(at(host), { ...certificate, secure });
    expect(row).toMatchObject({ state: 'pending', outcome: expect.stringContaining('certificate') });
    expect(heard).toEqual([]);
  });
});

const CLOSED_PORT = await freePort();

test.each([
  ['requireTLS', (port) => `smtp://forms:word@localhost:${port}?requireTLS=true`, 'did not start TLS'],
  ['smtps://', (port) => `smtps://forms:word@localhost:${port}`, 'usually takes smtp://'],
  ['the wrong port', () => `smtp://forms:word@127.0.0.1:${CLOSED_PORT}`, 'ECONNREFUSED'],
])('with %s, a mail server without TLS hears nothing, and the log says why', async (_, urlOf, cause) => {
  const { row, heard } = await deliverMail(urlOf, { disabledCommands: ['STARTTLS'] });
  expect(row).toMatchObject({ state: 'pending', outcome: expect.stringContaining(cause) });
  expect(heard).toEqual([]);
});
