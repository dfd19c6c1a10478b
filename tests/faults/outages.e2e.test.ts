import { expect, test } from 'vitest';
import { summary, thanked } from '../browser/person.ts';
import { launchBrowser, newPage } from '../support/browser.ts';
import { submit, tally } from './fixture.ts';
import { fullDisk, stoppedPostgres } from './outages.ts';
import { answersOf, expectNoteShown, fillNote, send } from './visitor.ts';

const SENDERS = 20;

test.for([
  ['a full disk', fullDisk],
  ['a stopped PostgreSQL', stoppedPostgres],
] as const)(
  '%s gives 503, keeps the answers on the page, and passes with no restart',
  { timeout: 180_000 },
  async ([, prepare], { annotate }) => {
    const [{ server, method, begin, end }, browser] = await Promise.all([prepare(), launchBrowser()]);
    const visitors = await Promise.all(
      [true, false].map(async (scripts) => {
        const who = `Scripts ${scripts ? 'on' : 'off'}`;
        const page = await newPage(browser, { scripts });
        await page.goto(`${server.url}/f/note`);
        await fillNote(page, who);
        return { page, who, success: scripts ? 201 : 303 };
      }),
    );
    const names = Array.from({ length: SENDERS }, (_, sender) => `Sender ${sender}`);
    const sendAll = () =>
      Promise.all(names.map((who) => submit(server, 'note', answersOf(who), { 'Idempotency-Key': who })));
    expect((await submit(server, 'note', answersOf('Before'))).status).toBe(201);

    await begin();
    expect(tally(await sendAll())).toEqual({ 503: SENDERS });
    for (const { page, who } of visitors) {
      expect(await send(page), who).toBe(503);
      await summary(page).waitFor();
      await expectNoteShown(page, who);
      expect(await page.getByRole('heading', { name: 'Thank you' }).isVisible()).toBe(false);
    }

    await end();
    // 201, not 200: nothing that was refused had been stored.
    expect(tally(await sendAll())).toEqual({ 201: SENDERS });
    for (const { page, who, success } of visitors) {
      expect(await send(page), who).toBe(success);
      await thanked(page);
    }
    expect((await fetch(`${server.url}/healthz`)).status).toBe(200);
    const stored = (await server.submissions('note')).map(({ answers }) => answers);
    const everyone = ['Before', ...names, ...visitors.map(({ who }) => who)];
    expect(stored).toHaveLength(everyone.length);
    expect(stored).toEqual(expect.arrayContaining(everyone.map(answersOf)));
    await annotate(`By ${method}`);
  },
);
