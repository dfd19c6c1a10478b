import dns from 'node:dns';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { targetWarning } from '../../src/delivery/destinations.ts';
import { isPublicAddress } from '../../src/delivery/public-addresses.ts';
import { replay } from '../../src/store/deliveries/log.ts';
import { postJson } from '../../src/delivery/post.ts';
import { slackMessage } from '../../src/delivery/slack.ts';
import { readSettings } from '../../src/config/settings.ts';
import { startOutbox, startReceiver, until } from './support.ts';

describe('private addresses', () => {
  test('classes', () => {
    const refused = `0.0.0.0 127.0.0.1 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 198.18.0.1 224.0.0.1
      255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1 2002:a00:1::`;
    expect(refused.split(/\s+/).filter(isPublicAddress)).toEqual([]);
    const allowed = ['8.8.8.8', '172.32.0.1', '2606:4700::1', '::ffff:8.8.8.8', '64:ff9b::808:808'];
    expect(allowed.filter(isPublicAddress)).toEqual(allowed);
  });

  test('an address that is plainly private is warned of, unless the setting allows it', () => {
    const isWarned = (host: string, env = {}) =>
      !!targetWarning(readSettings(env), { kind: 'slack', target: `http://${host}/` });
    const plain = ['127.0.0.1:9', '127.1', '[::1]', 'LOCALHOST', 'app.localhost.'];
    expect([...plain, 'localhost.test', 'notlocalhost'].filter((host) => isWarned(host))).toEqual(plain);
    expect(isWarned('localhost', { ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'true' })).toBe(false);
  });

  test('a loopback receiver gets no connection, by number or by name, unless the setting allows it', async () => {
    const outbox = await startOutbox({});
    const receiver = await startReceiver();
    const lookup = vi
      .spyOn(dns, 'lookup')
      .mockImplementation(((_name: string, _options: unknown, done: (...parts: unknown[]) => void) =>
        done(null, [{ address: '127.0.0.1', family: 4 }])) as never);
    onTestFinished(() => lookup.mockRestore());
    const urls = ['127.0.0.1', '[::ffff:127.0.0.1]', 'receiver.test'].map(
      (host) => `http://${host}:${receiver.port}/`,
    );
    for (const url of urls) await outbox.add(url);
    await outbox.submit();
    outbox.work();
    const refused = { outcome: expect.stringContaining('ASKWELL_ALLOW_PRIVATE_WEBHOOKS') };
    await until(async () => expect(await outbox.rows()).toMatchObject([refused, refused, refused]));
    expect(receiver.connections()).toBe(0);
    const post = { body: '{}', signal: AbortSignal.timeout(10_000), allowPrivate: true };
    expect(await postJson(urls[2]!, post)).toMatchObject({ result: 'delivered' });
  });
});

test('mail has labels, no header from an answer, and one Message-ID', async () => {
  const mails: { to: string[]; raw: string }[] = [];
  const server = new SMTPServer({
    disabledCommands: ['STARTTLS'],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ password }, _session, done) => done(null, { user: password === 'p@ss' ? 'forms' : undefined }),
    onData(stream, { envelope }, done) {
      void text(stream).then((raw) => {
        const nth = mails.push({ to: envelope.rcptTo.map(({ address }) => address), raw });
        done(nth === 1 ? Object.assign(new Error('Later'), { responseCode: 451 }) : null);
      });
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const outbox = await startOutbox({
    ASKWELL_SMTP_URL: `smtp://forms:p%40ss@127.0.0.1:${(server.server.address() as AddressInfo).port}`,
    ASKWELL_MAIL_FROM: 'Forms <forms@example.org>',
  });
  await expect(outbox.add('a@example.org\r\nBcc: b@example.org', 'mail')).rejects.toThrow('one mail address');
  await outbox.add('mailto:team@example.org', 'mail');
  await outbox.submit({ note: 'Hi\nBcc: other@example.org', role: 'staff', guests: [{ vegan: true }] });
  outbox.work();
  await until(async () => expect(await outbox.rows()).toMatchObject([{ outcome: 'SMTP 451' }]));
  await replay(outbox.store.db, 'note', (await outbox.rows())[0]!.id);
  await until(async () => expect(await outbox.rows()).toMatchObject([{ state: 'delivered' }]));
  expect(mails).toHaveLength(2);
  for (const { to, raw } of mails) {
    expect(to).toEqual(['team@example.org']);
    expect(raw).toContain(`<${(await outbox.rows())[0]!.id}@example.org>`);
    expect(raw).toContain('Subject: New submission: Test');
    expect(raw).toContain('Role\r\n  Member of staff');
    expect(raw).toContain('Vegan\r\n  Yes');
    expect(raw).not.toMatch(/^Bcc:/m);
  }
});

test('Slack gets escaped plain text, within its limits', async () => {
  const outbox = await startOutbox();
  const receiver = await startReceiver();
  await outbox.add(receiver.url, 'slack');
  await outbox.submit({ note: '<!channel> & *co*' });
  outbox.work();
  await until(() => expect(receiver.requests).toHaveLength(1));
  expect(JSON.parse(receiver.requests[0]!.body).blocks[1].text).toEqual({
    type: 'plain_text',
    text: 'Your note\n&lt;!channel&gt; &amp; *co*',
    emoji: false,
  });
  const entries = Array.from({ length: 200 }, () => ({ label: 'Long', text: '&'.repeat(9000) }));
  const { blocks } = slackMessage({ title: 'Many', answers: entries }) as {
    blocks: { text: { text: string } }[];
  };
  expect(blocks.at(-1)!.text.text).toBe('And 180 more.');
  expect(Math.max(...blocks.map((block) => block.text.text.length))).toBeLessThanOrEqual(3000);
});

test.each([
  [{ ASKWELL_ALLOW_PRIVATE_WEBHOOKS: 'maybe' }, 'ASKWELL_ALLOW_PRIVATE_WEBHOOKS'],
  [{ ASKWELL_SMTP_URL: 'mail.example.org' }, 'ASKWELL_SMTP_URL'],
  [{ ASKWELL_SMTP_URL: 'smtp://mail.example.org' }, 'ASKWELL_MAIL_FROM'],
])('%o stops the start', (env, name) => {
  expect(() => readSettings(env)).toThrow(name);
});
