/** Two instances on PostgreSQL with a mail server, and one on SQLite without. */
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { load } from 'cheerio';
import { SMTPServer } from 'smtp-server';
import { expect } from 'vitest';
import { createLink } from '../../src/store/accounts/links.ts';
import { keysSite } from '../keys/site.ts';
import { afterFile } from '../support/files.ts';
import { startPostgres } from '../support/postgres.ts';
import { PASSWORD, sessionCookie, startStudio, type Studio } from './support.ts';

export const W = '/studio/w/default';
export const NEW_PASSWORD = 'another long password';

export const mails: { to: string; body: string }[] = [];
const smtp = new SMTPServer({
  disabledCommands: ['STARTTLS', 'AUTH'],
  disableReverseLookup: true,
  onData(stream, { envelope }, done) {
    void text(stream).then((raw) => {
      mails.push({
        to: envelope.rcptTo[0]!.address,
        body: raw.replaceAll('=\r\n', '').replaceAll('=3D', '='),
      });
      done();
    });
  },
});
await once(smtp.listen(0, '127.0.0.1'), 'listening');
afterFile(() => smtp.close());

const site = await keysSite();
const env = {
  ASKWELL_SMTP_URL: `smtp://127.0.0.1:${(smtp.server.address() as AddressInfo).port}`,
  ASKWELL_MAIL_FROM: 'forms@example.org',
};
const databaseUrl = await (await startPostgres()).createDatabase();
export const one = await startStudio({ site, env, databaseUrl });
export const two = await startStudio({ site, env, databaseUrl });
/** On SQLite, with no mail server. */
export const alone = await startStudio({ site });
export const owner = await one.signIn('owner');

export const cookiesIn = (response: Response) =>
  response.headers.getSetCookie().map((each) => each.split(';')[0]);
export const rows = (table: string) =>
  one.store.db
    .selectFrom(table as 'users')
    .selectAll()
    .execute();

/** The hidden fields of the page's form that posts to `action`, as a browser would send them. */
export async function formOn(path: string, action: string, cookie = owner.cookie) {
  const $ = load(await (await one.client(cookie).fetch(path)).text());
  const inputs = $(`form[action="${action}"] input[type=hidden]`).toArray();
  expect(inputs.map(({ attribs }) => attribs.name)).toContain('once');
  return Object.fromEntries(inputs.map(({ attribs }) => [attribs.name!, attribs.value!]));
}

/** A double click that reaches two instances, and then a late repeat. Gives the last reply, as the others are dropped. */
export async function sendThrice(action: string, fields: Record<string, string>, cookie = owner.cookie) {
  const replies = await Promise.all([one, two].map((each) => each.client(cookie).post(action, fields)));
  const last = await two.client(cookie).post(action, fields);
  expect([...replies, last].map(({ status }) => status)).toEqual([303, 303, 303]);
  for (const reply of replies) expect(reply.headers.get('location')).toBe(last.headers.get('location'));
  return last;
}

export async function addPerson(studio: Studio, email: string) {
  const token = await createLink(studio.store.db, 'join', { workspace: 'default', role: 'owner' });
  return sessionCookie(
    await studio.client().post('/studio/join', { token, name: 'New', email, password: PASSWORD }),
  )!;
}
