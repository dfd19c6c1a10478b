import { describe, expect, test } from 'vitest';
import { deleteSubmissions } from '../../src/results/deletion.ts';
import { moveForm } from '../../src/store/forms/move.ts';
import { formsWithHandle } from '../../src/store/forms.ts';
import { timelineOf } from '../../src/store/submissions/timeline.ts';
import { ADA, startSite, WORKSHOP } from './support.ts';

const site = await startSite();
const { services, publish, pageOf, signedUp } = site;
const { db } = services.store;

describe('after the form', () => {
  test('has changed, the answers that it drops are named first', async () => {
    const { form, id, mine, open } = await signedUp();
    const next = WORKSHOP.replace(
      /.*key: email.*/,
      '  - { key: diet, type: text, label: Diet, default: Any }',
    );
    await publish(next.replace('value: am', 'value: noon'), form.handle);
    expect((await mine.get()).body.dropped).toEqual(['email', 'slot']);
    expect((await mine.put({ name: 'Ada', email: ADA.email })).body.errors).toMatchObject([
      { code: 'unknown' },
    ]);
    const page = await open();
    expect(page.$('.aw-back dl').text()).toBe('Emailada@example.comWhenMorning');
    await page.press();
    expect((await mine.get()).body.answers).toEqual({
      name: 'Ada',
      diet: 'Any',
      source: 'poster',
      ticket: 'T1',
    });
    expect(await timelineOf(db, id)).toMatchObject([
      { earlier: { answers: { email: ADA.email, slot: 'am' } } },
    ]);
  });

  test('has closed, a response can be cancelled but not changed', async () => {
    const { form, mine, open } = await signedUp();
    await publish(`${WORKSHOP}closes: 2001-01-01T00:00:00Z`, form.handle);
    const page = await open();
    expect([page.$('form').length, page.$('.aw-cancel a').text()]).toEqual([0, 'Cancel your response']);
    expect([(await mine.put(ADA)).status, (await mine.put({ name: 'B' })).status]).toEqual([200, 403]);
    expect((await mine.cancel()).status).toBe(200);
    expect((await services.store.placesOf(form.formId)).options[0]!.taken).toBe(0);
  });

  test('is no longer editable, the link only shows the response', async () => {
    const { form, mine, open } = await signedUp();
    await publish(WORKSHOP.replace('editable: true', ''), form.handle);
    expect((await open('&_cancel')).text).toMatch(/no longer be changed or cancelled.*Ada/s);
    expect([(await mine.put({ name: 'B' })).status, (await mine.cancel()).status]).toEqual([403, 403]);
  });

  test('has come to need a key, the link is enough', async () => {
    const { form, edit, mine, open } = await signedUp();
    await publish(`${WORKSHOP}access: key`, form.handle);
    expect((await site.call('GET', `${form.api}/status?_edit=${edit}`)).body.open).toBe(true);
    const page = await open();
    page.fill({ ...ADA, name: 'B' });
    await page.press();
    expect((await mine.get()).body.answers.name).toBe('B');
    expect((await form.submit(ADA, {}, '?_edit=awe_0')).status).toBe(404);
  });

  test('has changed workspace, the link works again once its responses are moved', async () => {
    const { form, mine } = await signedUp();
    const [source] = await formsWithHandle(db, form.handle);
    await publish(`${WORKSHOP}workspace: other`, form.handle);
    expect((await mine.get()).status).toBe(410);
    await Array.fromAsync(moveForm(db, source!, 'other'));
    expect((await mine.put({ name: 'B' })).status).toBe(200);
  });

  test('has lost the response, an open page gives the answers back and makes no new one', async () => {
    const { form, id, mine, open } = await signedUp();
    const page = await open();
    await deleteSubmissions(services, form.formId, [id]);
    const refused = await pageOf(await page.press());
    expect([refused.response.status, refused.$('form').length]).toEqual([404, 0]);
    expect(refused.text).toMatch(/has been deleted.*Ada/s);
    expect([(await mine.get()).status, (await open()).response.status, await form.count()]).toEqual([
      404, 404, 0,
    ]);
    expect(await site.dump()).not.toContain(id);
  });
});
