import { afterEach, describe, expect, test, vi } from 'vitest';
import { expire } from '../../src/intake/expire.ts';
import { editLinkOf } from '../../src/services/edit-links.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import { expectValidHtml } from '../support/html.ts';
import { ADA, startSite, WORKSHOP } from './support.ts';

const site = await startSite();
const { services, publish, response, pageOf, signedUp } = site;
const { db } = services.store;
const MINUTE = 60_000;

const later = (ms: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
afterEach(() => void vi.useRealTimers());

describe('by API', () => {
  test('a submit and its retry give one secret, and only an editable form gives any', async () => {
    const form = await publish(WORKSHOP);
    const first = await form.submit(ADA, { 'Idempotency-Key': 'k' });
    const again = await form.submit(ADA, { 'Idempotency-Key': 'k' });
    expect([first.status, again.status]).toEqual([201, 200]);
    expect(first.body.edit).toMatch(/^awe_[\da-f]{64}$/);
    expect(first.body.editUrl).toBe(`http://localhost/f/${form.handle}?_edit=${first.body.edit}`);
    expect(again.body.edit).toBe(first.body.edit);
    expect(await editLinkOf(services, first.body)).toBe(first.body.edit);
    const plain = await publish(WORKSHOP.replace('editable: true', ''));
    expect((await plain.submit(ADA)).body).not.toHaveProperty('edit');
  });

  test('after an hour only the hash is left, and a further link works beside the first', async () => {
    const { id, edit, mine } = await signedUp();
    later(80 * MINUTE);
    await expire(services);
    const copies = await db
      .selectFrom('edit_links')
      .select('sealed')
      .where('submission_id', '=', id)
      .execute();
    expect(copies).toEqual([{ sealed: null }]);
    const further = (await editLinkOf(services, { id }))!;
    expect(further).not.toBe(edit);
    expect([(await mine.get()).body.id, (await response(further).get()).body.id]).toEqual([id, id]);
  });

  test('an edit is judged, keeps hidden and locked values, and a repeat writes nothing', async () => {
    const { form, id, mine } = await signedUp();
    expect((await mine.get()).body).toMatchObject({ id, outcome: 'complete', answers: ADA, canChange: true });
    const wrong = await mine.put({ email: 'nope' });
    expect([wrong.status, wrong.body.errors.map(({ field }) => field)]).toEqual([400, ['name', 'email']]);

    const changed = { name: 'Ada L', slot: 'pm', source: 'forged', ticket: 'T9' };
    const stored = { name: 'Ada L', slot: 'pm', source: 'poster', ticket: 'T1' };
    for (const reply of [await mine.put(changed), await mine.put(changed)])
      expect([reply.status, reply.body.id, reply.body.answers]).toEqual([200, id, stored]);
    expect((await mine.get()).body.answers).toEqual(stored);
    expect(await timelineOf(db, id)).toMatchObject([{ change: 'edited' }]);
    expect(await form.count()).toBe(1);
  });

  test('a response keeps its place when the new one is taken, and cancelling passes it on', async () => {
    const { form, mine } = await signedUp();
    await form.submit({ name: 'Bo', slot: 'pm', email: 'bo@example.com' });
    const waiting = response((await form.submit({ name: 'Cy', slot: 'am' })).body.edit);
    expect((await waiting.get()).body).toMatchObject({ outcome: 'waiting', position: 1 });
    expect((await mine.put({ ...ADA, slot: 'pm' })).body.errors).toMatchObject([{ code: 'capacity' }]);
    expect((await mine.put({ ...ADA, email: 'BO@example.com' })).body.errors).toMatchObject([
      { code: 'unique' },
    ]);
    expect((await mine.put({ ...ADA, name: 'Ada L' })).body.outcome).toBe('complete');

    for (const reply of [await mine.cancel(), await mine.cancel()])
      expect([reply.status, reply.body.outcome]).toEqual([200, 'cancelled']);
    expect((await waiting.get()).body.outcome).toBe('complete');
    expect((await mine.put({ ...ADA, name: 'Ada L' })).status).toBe(409);
  });

  test('If-Match refuses an edit of answers that have changed', async () => {
    const { mine } = await signedUp();
    const base = { 'If-Match': (await mine.get()).headers.get('etag')! };
    const statuses = [];
    for (const name of ['One', 'One', 'Two']) statuses.push((await mine.put({ name }, base)).status);
    expect(statuses).toEqual([200, 200, 412]);
  });

  test('an edit is screened, and keeps what was assigned', async () => {
    const { mine } = await signedUp(
      `
editable: true
screenOut: [{ when: age < 18, text: Too young. }]
pages:
  - fields:
      - { key: arm, type: assign, options: [a, b, c] }
      - { key: age, type: number, label: Age, required: true }
  - fields: [{ key: view, type: text, label: View, required: true }]`,
      { age: 30, view: 'Yes' },
    );
    const { arm } = (await mine.get()).body.answers;
    for (const other of ['a', 'b', 'c'])
      expect((await mine.put({ age: 31, view: other, arm: other })).body.answers.arm).toBe(arm);
    expect((await mine.put({ age: 12 })).body.outcome).toBe('screened');
    expect([(await mine.put({ age: 30, view: 'Yes' })).status, (await mine.cancel()).status]).toEqual([
      409, 409,
    ]);
  });

  test('spam’s link behaves as anyone’s', async () => {
    const { mine, open } = await signedUp(WORKSHOP, { ...ADA, _website: 'x' });
    const honest = await signedUp();
    const told = ({ id, form, version, submittedAt, ...rest }) => rest;
    expect(told((await mine.get()).body)).toEqual(told((await honest.mine.get()).body));
    expect((await open()).text).toContain('You have a place.');
    expect([(await mine.put({ name: 'B' })).status, (await mine.cancel()).status]).toEqual([200, 200]);
  });

  test('origin, CORS, size and rate are a submit’s', async () => {
    const { edit, mine } = await signedUp();
    const friend = { Origin: 'https://friend.example' };
    const preflight = await site.call('OPTIONS', `/api/v1/responses/${edit}`, undefined, friend);
    expect(preflight.headers.get('access-control-allow-methods')).toContain('PUT');
    expect((await mine.put(ADA, friend)).headers.get('access-control-allow-origin')).toBe(friend.Origin);
    for (const method of ['GET', 'PUT', 'DELETE']) {
      const reply = await site.call(method, `/api/v1/responses/${edit}`, undefined, {
        Origin: 'https://other.example',
      });
      expect(reply.status).toBe(403);
    }
    expect((await mine.put({ name: 'x'.repeat(1_100_000) })).status).toBe(413);

    const slow = await startSite({ ASKWELL_RATE_LIMIT: '2/60' });
    const theirs = slow.response((await (await slow.publish(WORKSHOP)).submit(ADA)).body.edit);
    const statuses = [];
    for (const step of [theirs.get, theirs.get, theirs.get, () => theirs.put(ADA), theirs.cancel])
      statuses.push((await step()).status);
    for (const guess of ['a', 'b', 'c']) statuses.push((await slow.response(guess).get()).status);
    expect(statuses).toEqual([200, 200, 429, 200, 429, 404, 404, 429]);
  });
});

describe('with scripts off', () => {
  async function sendPlainly(yaml: string, more: Record<string, string> = {}) {
    const form = await publish(yaml);
    const body = new URLSearchParams({ name: 'Ada', ...more });
    const sent = await site.send(`${form.api}/page`, {
      method: 'POST',
      body,
      headers: { Accept: 'text/html' },
    });
    return { form, address: sent.headers.get('location')!, thanks: await pageOf(sent) };
  }

  test('the thanks show the link to the sender, for ten minutes, and never for an id', async () => {
    const { form, address, thanks } = await sendPlainly(WORKSHOP);
    const link = thanks.$('.aw-edit-link a').attr('href')!;
    expect(link).toMatch(new RegExp(`^/f/${form.handle}\\?_edit=awe_`));
    expect(address).not.toContain('awe_');
    await expectValidHtml(thanks.html);

    const other = await sendPlainly(WORKSHOP);
    const [byId, ticket] = address.split('&_ticket=');
    const extended = ticket!.replace(/^\d+/, String(Date.now() + 60 * MINUTE));
    for (const wrong of ['', extended, other.address.split('&_ticket=')[1], 'x'])
      expect(await (await site.send(`${byId}&_ticket=${wrong}`)).text()).not.toContain('awe_');
    later(11 * MINUTE);
    expect(await (await site.send(address)).text()).not.toContain('awe_');
  });

  test('a redirect waits behind the link, and an agent hears of both', async () => {
    const { thanks } = await sendPlainly(`${WORKSHOP}thanks: [{ redirect: 'https://shop.example/done' }]`, {
      _agent: 'true',
    });
    expect(thanks.response.headers.get('refresh')).toBeNull();
    expect(thanks.$('.aw-onward a').attr('href')).toBe('https://shop.example/done');
    expect(JSON.parse(thanks.$('[type="application/ld+json"]').text())).toMatchObject({
      edit: expect.stringMatching(/^awe_/),
      editUrl: expect.stringContaining('?_edit=awe_'),
      redirect: 'https://shop.example/done',
    });
  });

  test('the page has the answers and the person’s own place, and saves to the same response', async () => {
    const { form, mine, open } = await signedUp(WORKSHOP.replace('waitlist: true', 'limit: 1'));
    const page = await open();
    await expectValidHtml(page.html);
    expect(page.text).toContain('You have a place.');
    expect(page.$('[value=am]').is('[checked]:not([disabled])')).toBe(true);
    page.fill({ ...ADA, name: 'Ada L' });
    const saved = await pageOf(await page.press());
    expect(saved.text).toContain('Your changes have been saved');
    expect((await mine.get()).body.answers).toEqual({ ...ADA, name: 'Ada L' });
    expect(await form.count()).toBe(1);
  });

  test('a second tab is shown what the first saved, and may then replace it', async () => {
    const { mine, open } = await signedUp();
    const [first, second] = [await open(), await open()];
    first.fill({ ...ADA, name: 'From the first' });
    second.fill({ ...ADA, slot: 'pm' });
    await first.press();
    const conflict = await pageOf(await second.press());
    expect(conflict.response.status).toBe(409);
    expect(
      conflict
        .$('.aw-back dd')
        .map((_, dd) => conflict.$(dd).text())
        .toArray(),
    ).toEqual(['From the first', 'Morning']);
    expect((await mine.get()).body.answers.name).toBe('From the first');
    await conflict.press();
    expect((await mine.get()).body.answers).toEqual({ ...ADA, slot: 'pm' });
  });

  test('cancelling asks first', async () => {
    const { mine, open } = await signedUp();
    const asking = await pageOf(await site.send((await open()).$('.aw-cancel a').attr('href')!));
    await expectValidHtml(asking.html);
    expect((await mine.get()).body.outcome).toBe('complete');
    for (const reply of [await asking.press(), await asking.press()])
      expect((await pageOf(reply)).text).toContain('This response has been cancelled.');
    expect((await open()).$('form')).toHaveLength(0);
  });

  test('a blank static page at the link stores nothing, and leads to the response', async () => {
    const { form, edit, mine } = await signedUp();
    const headers = { Accept: 'text/html', Referer: `https://friend.example/f/x?_edit=${edit}` };
    const body = new URLSearchParams({ name: 'Typed', email: '' });
    const page = await pageOf(await site.send(`${form.api}/page`, { method: 'POST', body, headers }));
    expect([page.response.status, page.$('[name=_link]').val()]).toEqual([409, '']);
    expect((await mine.get()).body.answers).toEqual(ADA);
    await page.press();
    expect((await mine.get()).body.answers).toEqual({ ...ADA, name: 'Typed' });
    expect(await form.count()).toBe(1);
  });
});
