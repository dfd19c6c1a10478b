// The Studio's pages about places, mail and studies, on PostgreSQL.
import { join } from 'node:path';
import { load } from 'cheerio';
import { expect, test, vi } from 'vitest';
import { answerStudy, STUDY } from '../results/study.ts';
import { startStudio } from '../studio/support.ts';
import { temporaryDirectory, writeFiles } from '../support/files.ts';
import { startMailServer } from '../support/mail.ts';
import { startPostgres } from '../support/postgres.ts';

const FORMS = '/studio/w/default/forms';
const CLASS = 'limit: 1\nwaitlist: true\nfields: [{ key: email, type: email, label: Email }]\n';

const [postgres, smtp] = await Promise.all([startPostgres(), startMailServer()]);
const studio = await startStudio({
  databaseUrl: await postgres.createDatabase(),
  env: { ...smtp.env, ASKWELL_PUBLIC_URL: '' },
});
const owner = await studio.signIn('owner');

async function publish(handle: string, text: string) {
  const folder = temporaryDirectory();
  writeFiles(folder, { [`${handle}.yaml`]: `name: Test\n${text}` });
  const { stdout } = await studio.cli(['publish', join(folder, `${handle}.yaml`), '--force']);
  const described = () => fetch(`${studio.url}/api/v1/form`, { headers: { 'X-Forma-Key': handle } });
  await vi.waitUntil(async () => (await (await described()).text()).includes(stdout.trim()), 30_000);
}

async function textsAt(path: string, selector = 'main') {
  const response = await owner.fetch(FORMS + path);
  expect(response.status, `${path}\n${studio.output}`).toBe(200);
  const $ = load(await response.text());
  return Array.from($(selector), (each) => $(each).text().trim());
}

test('a question says what mail will go, and the timeline tells of moving up and of leaving spam', async () => {
  await publish('class', CLASS);
  const first = await studio.submit('class', { email: 'first@example.org' });
  const second = await studio.submit('class', { email: 'second@example.org' });
  const [ofFirst, ofSecond] = [first, second].map((id) => `/class/submissions/${id}`);

  // Both answered before the form had a receipt.
  await publish('class', `${CLASS}receipt: { to: email }`);
  expect((await textsAt(`${ofFirst}/cancel`))[0]).not.toContain('No mail');
  await owner.post(`${FORMS}${ofFirst}/status`, { status: 'spam' });
  expect((await smtp.waitFor('second@example.org')).subject).toContain('You have a place');
  await owner.post(`${FORMS}${ofFirst}/status`, { status: 'new' });

  const lines = '.timeline > li > p:first-child';
  expect(await textsAt(ofSecond!, lines)).toEqual([
    'Received as waiting',
    'It moved up from the waiting list, as a place came free',
  ]);
  expect(await textsAt(ofFirst!, lines)).toEqual([
    'Received',
    'Owner of default changed the status from new to spam',
    'It no longer fitted when it left spam, which made it waiting',
    'Owner of default changed the status from spam to new',
  ]);
  expect(await textsAt('/class/places', '.roster .preview dd')).toEqual([
    'second@example.org',
    'first@example.org',
  ]);
  expect(await textsAt('/class/delivery?recipient=SECOND@example.org', '.delivery strong')).toEqual([
    'Moving up',
  ]);

  const third = await studio.submit('class', { email: 'third@example.org' });
  await publish('class', CLASS);
  const [question] = await textsAt(`/class/submissions/${third}/admit`);
  expect(question).toContain('It goes ahead of 1 response');
  expect(question).toContain('No mail goes to them, as the form has no receipt');
});

test('a study has its funnel, its counts by outcome and its partials', async () => {
  await publish('study', STUDY);
  await answerStudy((path, init) => fetch(studio.url + path, init));
  expect((await textsAt('/study/summary', '.funnel-steps .stops'))[2]).toBe(
    '2 left (22.2%) · 1 screened out · 1 over quota',
  );
  expect(await textsAt('/study', '[aria-label="By outcome"] a')).toEqual([
    'Complete 4',
    'Screened out 1',
    'Over quota 1',
  ]);
  expect(await textsAt('/study/partials', 'h2')).toEqual(['1 unfinished response']);
  expect(await (await owner.fetch(`${FORMS}/study/partials/export/csv`)).text()).toContain('"last",33,');
  expect(await textsAt('/study/places?quota=seniors', '.roster > li')).toHaveLength(1);
});

test.each(['partials/view', 'partials/delete', 'delivery/mail', 'access/remove'])(
  'an id that PostgreSQL cannot hold is only unknown at %s',
  async (path) => {
    expect((await owner.fetch(`${FORMS}/study/${path}?id=%00`)).status).toBeLessThan(500);
  },
);
